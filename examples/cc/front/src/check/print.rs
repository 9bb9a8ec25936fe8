//! Types as C spells them, and `--validate`'s view of the checked program.

use super::tree::{Checked, Expr, ExprKind, Store, Unit};
use super::types::{Kind, Type, Types};
use crate::Printer;
use crate::error::Result;
use crate::parse::print::{basic_name, joined, qualifier_words, statement};
use crate::session::Session;

/// A description is cut short after this many derivations.
const MAX_DERIVATIONS: u32 = 40;

pub(super) fn describe(ty: Type, types: &Types, session: &Session) -> String {
    spell(ty, String::new(), &mut MAX_DERIVATIONS.clone(), types, session)
}

/// `inner` is the declarator so far.
fn spell(
    mut ty: Type,
    mut inner: String,
    budget: &mut u32,
    types: &Types,
    session: &Session,
) -> String {
    let tagged = |tag: Option<_>, ty| {
        format!(
            "{} {}",
            types.tag_keyword(ty).text(),
            tag.map_or("{...}".into(), |tag| session.text(tag))
        )
    };
    let base = loop {
        let qualifiers = qualifier_words(ty.qualifiers());
        let grouped = if inner.starts_with('*') { format!("({inner})") } else { inner.clone() };
        (ty, inner) = match types.kind(ty) {
            Kind::Basic(basic) => break qualifiers + basic_name(*basic),
            Kind::Enum { tag, .. } => break qualifiers + &tagged(*tag, ty),
            Kind::Record(_) => {
                break qualifiers + &tagged(types.record(ty).and_then(|record| record.tag), ty);
            }
            _ if *budget == 0 => break "...".into(),
            &Kind::Pointer(to) => (to, format!("*{qualifiers}{inner}")),
            &Kind::Array(of, length) => (
                of,
                format!("{grouped}[{}]", length.map_or(String::new(), |length| length.to_string())),
            ),
            Kind::Function(signature) => {
                *budget -= 1;
                let list = match signature.parameters.as_deref() {
                    Some([]) => "void".into(),
                    list => joined(list.unwrap_or_default(), |&ty| {
                        spell(ty, String::new(), budget, types, session)
                    }),
                };
                (
                    signature.returns,
                    format!("{grouped}({list}{})", if signature.variadic { ", ..." } else { "" }),
                )
            }
        };
        *budget = budget.saturating_sub(1);
    };
    format!("{base} {inner}").trim_end().into()
}

struct View<'v> {
    unit: &'v Unit,
    session: &'v Session<'v>,
}

impl View<'_> {
    fn ty(&self, ty: Type) -> String {
        describe(ty, &self.unit.types, self.session)
    }

    fn store(&self, store: &Store) -> String {
        let bits =
            store.to.bits.map_or(String::new(), |bits| format!(".{}:{}", bits.start, bits.width));
        format!(
            "+{}{bits} = {}",
            store.to.offset,
            store.value.as_ref().map_or("{0}".into(), |value| self.expr(value))
        )
    }

    fn expr(&self, expr: &Expr) -> String {
        if self.session.check_stack(expr.loc).is_err() {
            return "...".into();
        }
        let show = |inner| self.expr(inner);
        let text = match &*expr.kind {
            ExprKind::Int(value) => value.to_string(),
            ExprKind::Float(value) => format!("{value:?}"),
            ExprKind::Extended(value) => format!("~{:?}", value.to_f64()),
            ExprKind::String(string) => string.to_string(),
            ExprKind::Local { number, .. } => format!("${number}"),
            ExprKind::Global(symbol) => self.unit.symbols.display(*symbol).to_string(),
            ExprKind::Literal { stores, .. } => {
                format!("{{{}}}", joined(stores, |store| self.store(store)))
            }
            ExprKind::Deref(pointer) => format!("*{}", show(pointer)),
            ExprKind::Member { base, offset, .. } => format!("{}.+{offset}", show(base)),
            ExprKind::Address(object) => format!("&{}", show(object)),
            ExprKind::Convert(value) => show(value),
            ExprKind::Unary(op, operand) => format!("{}{}", op.text(), show(operand)),
            ExprKind::Binary(op, a, b) => format!("{} {} {}", show(a), op.text(), show(b)),
            ExprKind::Conditional(all) => {
                format!("{} ? {} : {}", show(&all[0]), show(&all[1]), show(&all[2]))
            }
            ExprKind::Assign(target, value) => format!("{} = {}", show(target), show(value)),
            ExprKind::Update { target, value, yields_old } => {
                format!(
                    "{} = {}{}",
                    show(target),
                    show(value),
                    if *yields_old { ", old" } else { "" }
                )
            }
            ExprKind::Old => "old".into(),
            ExprKind::Call(callee, arguments) => {
                format!("{}({})", show(callee), joined(arguments, |argument| self.expr(argument)))
            }
            ExprKind::VaStart(list) => format!("va_start {}", show(list)),
            ExprKind::VaArg(list) => format!("va_arg {}", show(list)),
        };
        format!("({text}: {})", self.ty(expr.ty))
    }
}

pub(crate) fn print(
    checked: &Checked,
    unit: &Unit,
    session: &Session,
    out: &mut Printer,
) -> Result {
    let (view, symbols) = (View { unit, session }, &unit.symbols);
    match checked {
        Checked::Data(data) => {
            out.line(format_args!("{}", data.display(symbols).to_string().trim_end()))
        }
        Checked::Function(header) => {
            let parameters = joined(&header.parameters, |parameter| view.ty(parameter.0));
            out.open(format_args!(
                "function {}({parameters}): {}",
                symbols.display(header.symbol),
                view.ty(header.returns)
            ))
        }
        Checked::EndFunction => out.close(format_args!("end")),
        Checked::Export { inline, external } => out.line(format_args!(
            "export {} as {}",
            symbols.name(*inline),
            symbols.name(*external)
        )),
        Checked::Local { ty, .. } => out.line(format_args!("local {}", view.ty(*ty))),
        Checked::Store(store) => out.line(format_args!("  {}", view.store(store))),
        Checked::Initialised { partial: true, .. } => out.line(format_args!("  the rest = 0")),
        Checked::Initialised { .. } => Ok(()),
        Checked::Statement(checked) => statement(checked, &|expr| view.expr(expr), session, out),
    }
}
