//! Initialisers (C99 6.7.8): a cursor that walks an object as braces, designators and values arrive.

use super::Checker;
use super::image::Image;
use super::tree::{Checked, Expr, ExprKind, Store, Subobject, align_at};
use super::types::{Kind, Type, Types};
use crate::MAX_OBJECT_SIZE;
use crate::error::{Loc, Result};
use crate::parse::ast::{Designator, InitPart, TypeName};

pub(super) enum Destination {
    Static(Image),
    /// The latest local; its stores go straight on to the next stage.
    Local,
    Literal(Vec<Store>),
}

/// An object that the cursor is inside.
struct Frame {
    object: Subobject,
    /// The member or element that comes next.
    index: u32,
    /// Whether a brace opened it, rather than a value or a designator.
    braced: bool,
}

const EXHAUSTED: u32 = u32::MAX;

pub(super) struct Initialiser {
    ty: Type,
    frames: Vec<Frame>,
    /// How many elements of the outermost array have been reached.
    length: u32,
    /// The end of the last bytes stored; a store before it may override another.
    reached: u32,
    just_designated: bool,
    /// Whether some member may have been left without a value.
    pub partial: bool,
    pub destination: Destination,
}

impl Frame {
    fn current(&self, types: &Types) -> Option<Subobject> {
        let Subobject { ty, offset, align, .. } = self.object;
        let (ty, step, bits) = match *types.kind(ty) {
            Kind::Array(of, length) => {
                let size = types.size(of);
                (self.index < length.unwrap_or(MAX_OBJECT_SIZE / size.max(1)))
                    .then(|| (of, self.index * size, None))?
            }
            _ => match types.record(ty) {
                Some(record) => record
                    .fields
                    .get(self.index as usize)
                    .map(|field| (field.ty, field.offset, field.bits))?,
                None => return (self.index == 0).then_some(self.object),
            },
        };
        // A bit-field is reached through its record's alignment, not its own type's.
        let align = align_at(if bits.is_some() { align } else { align.min(types.align(ty)) }, step);
        Some(Subobject { ty, offset: offset + step, align, bits })
    }
}

impl Initialiser {
    pub(super) fn new(ty: Type, destination: Destination) -> Self {
        Self {
            ty,
            frames: Vec::new(),
            length: 0,
            reached: 0,
            just_designated: false,
            partial: false,
            destination,
        }
    }

    /// The subobject that the next value or brace is for.
    fn next(&mut self, types: &Types, loc: Loc) -> Result<Subobject> {
        while let Some(frame) = self.frames.last() {
            if let Some(object) = frame.current(types) {
                ensure!(
                    types.is_complete(object.ty),
                    loc,
                    "a flexible array cannot be initialised"
                );
                self.length = self.length.max(self.frames[0].index + 1);
                return Ok(object);
            }
            ensure!(!frame.braced, loc, "too many initialisers");
            self.leave(types);
        }
        Ok(Subobject { ty: self.ty, offset: 0, align: types.align(self.ty), bits: None })
    }

    fn enter(&mut self, object: Subobject, braced: bool) {
        self.frames.push(Frame { object, index: 0, braced });
    }

    fn advance(&mut self, types: &Types) {
        if let Some(frame) = self.frames.last_mut() {
            let is_union = types.record(frame.object.ty).is_some_and(|record| record.is_union);
            frame.index = if is_union { EXHAUSTED } else { frame.index + 1 };
            self.partial |= is_union;
        }
    }

    fn leave(&mut self, types: &Types) {
        if let Some(frame) = self.frames.pop() {
            self.partial |= types.is_complete(frame.object.ty) && frame.current(types).is_some();
            self.advance(types);
        }
    }

    fn return_to_brace(&mut self, types: &Types) {
        while self.frames.last().is_some_and(|frame| !frame.braced) {
            self.leave(types);
        }
    }

    fn seek(&mut self, index: u32) {
        self.frames.last_mut().into_iter().for_each(|frame| frame.index = index);
    }
}

impl Checker<'_, '_> {
    /// Takes one part. After the last, it returns the object's type, which is now complete.
    pub(super) fn initialise(
        &mut self,
        init: &mut Initialiser,
        part: InitPart,
        loc: Loc,
    ) -> Result<Option<Type>> {
        let designated = std::mem::replace(
            &mut init.just_designated,
            matches!(part, InitPart::Designator { .. }),
        );
        match part {
            InitPart::Open => {
                let object = init.next(self.types(), loc)?;
                self.clear_overridden(init, object)?;
                init.enter(object, true);
            }
            InitPart::Close => {
                init.return_to_brace(self.types());
                init.leave(self.types());
            }
            InitPart::Designator { designator, first } => {
                self.designate(init, designator, first, loc)?
            }
            InitPart::Value(value) => {
                let value = self.expression(value)?;
                self.take_value(init, value, designated)?;
            }
        }
        match *self.types().kind(init.ty) {
            _ if !init.frames.is_empty() => Ok(None),
            Kind::Array(of, None) => self.array_type(of, Some(init.length), loc).map(Some),
            _ => Ok(Some(init.ty)),
        }
    }

    fn designate(
        &mut self,
        init: &mut Initialiser,
        designator: Designator,
        first: bool,
        loc: Loc,
    ) -> Result {
        init.partial = true;
        if first {
            init.return_to_brace(self.types());
        } else {
            let object = init.next(self.types(), loc)?;
            init.enter(object, false);
        }
        let ty = init.frames.last().map_or(init.ty, |frame| frame.object.ty);
        match designator {
            Designator::Index(index) => {
                ensure!(
                    self.types().element(ty).is_some(),
                    loc,
                    "'{}' is not an array",
                    self.describe(ty)
                );
                init.seek(
                    self.integer_constant(index, "a designator's index")?
                        .try_into()
                        .unwrap_or(EXHAUSTED),
                );
                let inside =
                    init.frames.last().is_some_and(|frame| frame.current(self.types()).is_some());
                ensure!(inside, loc, "the index is outside the array");
            }
            Designator::Member(name) => {
                for (depth, (index, _)) in
                    self.member_path(ty, name, loc)?.into_iter().rev().enumerate()
                {
                    if depth > 0 {
                        let anonymous = init.next(self.types(), loc)?;
                        init.enter(anonymous, false);
                    }
                    init.seek(index);
                }
            }
        }
        Ok(())
    }

    /// Whether `value` is a string literal that can fill an array of type `ty`.
    fn fills_array(&self, value: &Expr, ty: Type) -> bool {
        let types = self.types();
        let (ExprKind::String(_), Some(of), Some(own)) =
            (&*value.kind, types.element(ty), types.element(value.ty))
        else {
            return false;
        };
        let of = of.unqualified();
        of == own
            || own == Type::CHAR && types.is_integer(of) && types.size(of) == 1 && of != Type::BOOL
    }

    fn take_value(&mut self, init: &mut Initialiser, value: Expr, designated: bool) -> Result {
        let loc = value.loc;
        if let Some(&Frame { object, index: 0, braced: true }) = init.frames.last()
            && !designated
            && self.fills_array(&value, object.ty)
        {
            init.seek(EXHAUSTED);
            return self.store_string(init, object, value);
        }
        loop {
            let to = init.next(self.types(), loc)?;
            let is_array = self.types().element(to.ty).is_some();
            if self.fills_array(&value, to.ty) {
                self.store_string(init, to, value)?;
            } else if self.types().is_scalar(to.ty)
                || !is_array
                    && (init.frames.is_empty() || to.ty.unqualified() == value.ty.unqualified())
            {
                let value = self.decay(value)?;
                let value = Some(self.convert_as_if_assigned(value, to.ty, "initialise")?);
                self.store(init, Store { to, value })?;
            } else {
                ensure!(
                    !init.frames.is_empty(),
                    loc,
                    "an array's initialiser must be a list in braces, or a string of its own kind"
                );
                ensure!(self.types().size(to.ty) > 0, loc, "too many initialisers");
                init.enter(to, false);
                continue;
            }
            init.advance(self.types());
            return Ok(());
        }
    }

    fn store_string(
        &mut self,
        init: &mut Initialiser,
        array: Subobject,
        mut string: Expr,
    ) -> Result {
        let (&Kind::Array(of, room), &Kind::Array(_, Some(length))) =
            (self.types().kind(array.ty), self.types().kind(string.ty))
        else {
            return Ok(());
        };
        // The final zero is left out if only it does not fit.
        ensure!(
            room.is_none_or(|room| length - 1 <= room),
            string.loc,
            "the string is too long for the array"
        );
        if room.is_none() {
            init.length = length;
        }
        init.partial |= room.is_some_and(|room| room > length);
        self.clear_overridden(init, array)?;
        string.ty = self.unit.types.array(of, Some(length.min(room.unwrap_or(length))));
        let to = Subobject { ty: string.ty, ..array };
        let value = if matches!(init.destination, Destination::Static(_)) {
            string
        } else {
            self.place_string(string)?
        };
        self.store(init, Store { to, value: Some(value) })
    }

    fn clear_overridden(&mut self, init: &mut Initialiser, to: Subobject) -> Result {
        if init.partial
            && to.offset < init.reached
            && !self.types().is_scalar(to.ty)
            && self.types().is_complete(to.ty)
        {
            self.store(init, Store { to, value: None })?;
        }
        Ok(())
    }

    fn store(&mut self, init: &mut Initialiser, store: Store) -> Result {
        let size = store.to.bits.map_or(self.types().size(store.to.ty), |bits| {
            u32::from(bits.start + bits.width).div_ceil(8)
        });
        init.reached = init.reached.max(store.to.offset + size);
        // Storing a bit-field reads its neighbours.
        init.partial |= store.to.bits.is_some();
        match &mut init.destination {
            Destination::Static(image) => image.store(store, self.types()),
            Destination::Local => self.emit(Checked::Store(store)),
            Destination::Literal(stores) => {
                stores.push(store);
                Ok(())
            }
        }
    }

    #[inline(never)]
    pub(super) fn compound_literal(
        &mut self,
        name: Box<TypeName>,
        parts: Vec<(InitPart, Loc)>,
        loc: Loc,
    ) -> Result<Expr> {
        let mut ty = self.type_name(name)?;
        if self.types().element(ty).is_none() {
            self.require_complete(ty, "the compound literal", loc)?;
        }
        let destination = if self.body.is_some() {
            Destination::Literal(Vec::new())
        } else {
            Destination::Static(Image::default())
        };
        let mut init = Initialiser::new(ty, destination);
        for (part, loc) in parts {
            ty = self.initialise(&mut init, part, loc)?.unwrap_or(ty);
        }
        let kind = match init.destination {
            Destination::Literal(stores) => ExprKind::Literal { stores, partial: init.partial },
            Destination::Local => unreachable!("the destination was chosen above"),
            Destination::Static(image) => {
                let symbol = self.unit.symbols.anonymous();
                self.emit_object(symbol, ty, 0, image)?;
                ExprKind::Global(symbol)
            }
        };
        Ok(Expr::lvalue(kind, ty, loc))
    }
}
