//! `--parse`'s view of the program: every operation in parentheses, every declarator in words.

use super::ast::*;
use crate::Printer;
use crate::error::Result;
use crate::names::Name;
use crate::session::Session;

pub(crate) fn joined<T>(list: &[T], show: impl FnMut(&T) -> String) -> String {
    list.iter().map(show).collect::<Vec<_>>().join(", ")
}

pub(crate) fn basic_name(basic: Basic) -> &'static str {
    let names = "void,_Bool,char,signed char,unsigned char,short,unsigned short,int,unsigned int,long,unsigned long,\
        long long,unsigned long long,float,double,long double";
    names.split(',').nth(basic as usize).unwrap_or_default()
}

/// Each word has a space after it.
pub(crate) fn qualifier_words(qualifiers: Qualifiers) -> String {
    let words = [(CONST, "const "), (VOLATILE, "volatile "), (RESTRICT, "restrict ")];
    words.into_iter().filter(|word| qualifiers & word.0 != 0).map(|word| word.1).collect()
}

/// Prints a statement of either stage.
pub(crate) fn statement<E>(
    statement: &Statement<E>,
    show: &dyn Fn(&E) -> String,
    session: &Session,
    out: &mut Printer,
) -> Result {
    let optional = |expr: &Option<E>| expr.as_ref().map_or(String::new(), show);
    match statement {
        Statement::Open => out.open(format_args!("block")),
        Statement::If(condition) => out.open(format_args!("if {}", show(condition))),
        Statement::Loop { condition, step } => {
            out.open(format_args!("loop {}; {}", optional(condition), optional(step)))
        }
        Statement::Do => out.open(format_args!("do")),
        Statement::Switch(value) => out.open(format_args!("switch {}", show(value))),
        Statement::Close | Statement::EndIf | Statement::EndLoop | Statement::EndSwitch => {
            out.close(format_args!("end"))
        }
        Statement::EndDo(condition) => out.close(format_args!("while {}", show(condition))),
        Statement::Else => out.close(format_args!("else")).map(|()| out.depth += 1),
        Statement::Expr(expr) => out.line(format_args!("{}", show(expr))),
        Statement::Case(value) => out.line(format_args!("case {}:", show(value))),
        Statement::Default => out.line(format_args!("default:")),
        Statement::Label(name) => out.line(format_args!("{}:", session.text(*name))),
        Statement::Goto(name) => out.line(format_args!("goto {}", session.text(*name))),
        Statement::Break => out.line(format_args!("break")),
        Statement::Continue => out.line(format_args!("continue")),
        Statement::Return(value) => out.line(format_args!("return {}", optional(value))),
    }
}

struct View<'v>(&'v Session<'v>);

impl View<'_> {
    fn name(&self, name: Option<Name>) -> String {
        name.map_or("_".into(), |name| self.0.text(name))
    }

    fn optional(&self, before: &str, expr: &Option<Expr>) -> String {
        expr.as_ref().map_or(String::new(), |expr| format!("{before}{}", self.expr(expr)))
    }

    fn specifiers(&self, specifiers: &Specifiers) -> String {
        let base = match &specifiers.base {
            _ if self.0.check_stack(specifiers.loc).is_err() => "...".into(),
            Base::Basic(basic) => basic_name(*basic).into(),
            Base::VaList => "va_list".into(),
            Base::Typedef(name) => self.0.text(*name),
            Base::Typeof(operand) => format!("typeof({})", self.operand(operand)),
            Base::Record(record) => {
                let member = |member: &Member| match member {
                    Member::Fields(declaration) => self.declaration(declaration),
                    Member::StaticAssert(assertion) => self.assertion(assertion),
                };
                let body = record
                    .members
                    .as_ref()
                    .map_or(String::new(), |members| format!(" {{{}}}", joined(members, member)));
                format!(
                    "{} {}{body}",
                    if record.is_union { "union" } else { "struct" },
                    self.name(record.tag)
                )
            }
            Base::Enum(definition) => {
                let enumerator = |(name, _, value): &Enumerator| {
                    self.0.text(*name) + &self.optional(" = ", value)
                };
                let body = definition
                    .enumerators
                    .as_ref()
                    .map_or(String::new(), |list| format!(" {{{}}}", joined(list, enumerator)));
                format!("enum {}{body}", self.name(definition.tag))
            }
        };
        let storage =
            specifiers.storage.map_or(String::new(), |storage| format!("{} ", storage.text()));
        format!(
            "{storage}{}{}{base}",
            if specifiers.inline { "inline " } else { "" },
            qualifier_words(specifiers.qualifiers)
        )
    }

    fn declarator(&self, declarator: &Declarator) -> String {
        let step = |derived: &Derived| match derived {
            Derived::Pointer(qualifiers) => format!(" {}pointer", qualifier_words(*qualifiers)),
            Derived::Array { length, .. } => format!(" array[{}]", self.optional("", length)),
            Derived::Prototype { parameters, variadic } => {
                format!(
                    " function({}{})",
                    joined(parameters, |name| self.type_name(name)),
                    if *variadic { ", ..." } else { "" }
                )
            }
            Derived::Names(names) => {
                format!(" function({})", joined(names, |name| self.0.text(*name)))
            }
        };
        if self.0.check_stack(declarator.loc).is_err() {
            return "...".into();
        }
        self.name(declarator.name)
            + &declarator.derived.iter().map(step).collect::<String>()
            + &self.optional(" : ", &declarator.width)
    }

    fn declaration(&self, declaration: &Declaration) -> String {
        format!(
            "{} ({})",
            self.specifiers(&declaration.specifiers),
            joined(&declaration.declarators, |one| self.declarator(one))
        )
    }

    fn type_name(&self, name: &TypeName) -> String {
        format!("{} {}", self.specifiers(&name.specifiers), self.declarator(&name.declarator))
    }

    fn assertion(&self, assertion: &StaticAssert) -> String {
        format!("static_assert {} {}", self.expr(&assertion.condition), assertion.message)
    }

    fn operand(&self, operand: &Operand) -> String {
        match operand {
            Operand::Type(name) => self.type_name(name),
            Operand::Expr(expr) => self.expr(expr),
        }
    }

    fn designator(&self, designator: &Designator) -> String {
        match designator {
            Designator::Member(name) => format!(".{}", self.0.text(*name)),
            Designator::Index(index) => format!("[{}]", self.expr(index)),
        }
    }

    fn part(&self, part: &InitPart) -> String {
        match part {
            InitPart::Open => "{".into(),
            InitPart::Close => "}".into(),
            InitPart::Designator { designator, .. } => self.designator(designator),
            InitPart::Value(value) => format!("= {}", self.expr(value)),
        }
    }

    fn expr(&self, expr: &Expr) -> String {
        let show = |inner: &Expr| self.expr(inner);
        match &*expr.kind {
            _ if self.0.check_stack(expr.loc).is_err() => "...".into(),
            ExprKind::Name(name) => self.0.text(*name),
            ExprKind::Constant(constant) => constant.to_string(),
            ExprKind::String(string) => string.to_string(),
            ExprKind::FunctionName => "__func__".into(),
            ExprKind::Prefix(op, operand) => format!("({}{})", op.text(), show(operand)),
            ExprKind::Postfix(op, operand) => format!("({}{})", show(operand), op.text()),
            ExprKind::Binary(op, a, b) => format!("({} {} {})", show(a), op.text(), show(b)),
            ExprKind::Conditional(all) => {
                format!("({} ? {} : {})", show(&all[0]), show(&all[1]), show(&all[2]))
            }
            ExprKind::Index(base, index) => format!("{}[{}]", show(base), show(index)),
            ExprKind::Call(callee, arguments) => {
                format!("{}({})", show(callee), joined(arguments, show))
            }
            ExprKind::Member { base, name, arrow } => {
                format!("{}{}{}", show(base), if *arrow { "->" } else { "." }, self.0.text(*name))
            }
            ExprKind::Cast(to, operand) => format!("(({}) {})", self.type_name(to), show(operand)),
            ExprKind::CompoundLiteral(ty, parts) => {
                parts.iter().fold(format!("({})", self.type_name(ty)), |text, part| {
                    text + " " + &self.part(&part.0)
                })
            }
            ExprKind::Measure(keyword, operand) => {
                format!("{}({})", keyword.text(), self.operand(operand))
            }
            ExprKind::Generic(control, associations) => {
                let case = |case: &Option<TypeName>| {
                    case.as_ref().map_or("default".into(), |name| self.type_name(name))
                };
                format!(
                    "_Generic({}, {})",
                    show(control),
                    joined(associations, |(ty, expr)| format!("{}: {}", case(ty), show(expr)))
                )
            }
            ExprKind::Offsetof(ty, path) => format!(
                "offsetof({}, {})",
                self.type_name(ty),
                joined(path, |step| self.designator(step))
            ),
            ExprKind::VaArg(list, ty) => format!("va_arg({}, {})", show(list), self.type_name(ty)),
            ExprKind::Builtin(keyword, first, second) => {
                format!("{}({}, {})", keyword.text(), show(first), show(second))
            }
        }
    }
}

pub(crate) fn print(item: &Item, session: &Session, out: &mut Printer) -> Result {
    let view = View(session);
    match item {
        Item::Specifiers { specifiers, .. } => {
            out.line(format_args!("declare {}", view.specifiers(specifiers)))
        }
        Item::Declarator { declarator, .. } => {
            out.line(format_args!("  {}", view.declarator(declarator)))
        }
        Item::Initialiser(part) => out.line(format_args!("    {}", view.part(part))),
        Item::Function { declarator, parameters } => {
            out.open(format_args!("define {}", view.declarator(declarator)))?;
            parameters.iter().try_for_each(|declaration| {
                out.line(format_args!("parameter {}", view.declaration(declaration)))
            })
        }
        Item::EndFunction => out.close(format_args!("end")),
        Item::StaticAssert(assertion) => out.line(format_args!("{}", view.assertion(assertion))),
        Item::Statement(parsed) => statement(parsed, &|expr| view.expr(expr), session, out),
    }
}
