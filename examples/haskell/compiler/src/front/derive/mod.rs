//! `deriving`. The head of each instance is worked out at once, and its methods when they are needed.

mod shape;
mod source;

pub(super) use source::methods;

use super::{
    MAX_REDUCTIONS,
    env::{ClassId, DataId, Env, Instance, InstanceBody, InstanceId, ModuleId},
    instances::Reduction,
    print::Printer,
    types::{Node, Predicate, Scheme, Type, Types},
};
use crate::syntax::{
    Result,
    ast::{self, Name},
    reject,
};
use shape::Shape;
use std::rc::Rc;

/// A derived instance, and the constraints that its fields need.
type Obligation = (InstanceId, Vec<Predicate>);

/// Declares a module's derived instances, each with the least context that will do.
pub(super) fn instances<'a>(
    env: &mut Env,
    module: ModuleId,
    data: impl Iterator<Item = (DataId, &'a ast::Data)>,
) -> Result<Vec<InstanceId>> {
    let mut obligations = Vec::new();
    for (id, written) in data {
        for &name in &written.deriving {
            let class = env.find_class(module, name)?;
            if env.standard_class_name(class) != "Typeable" {
                obligations.push(declare(env, name, class, id)?);
            }
        }
    }
    // The contexts depend on each other, and only grow.
    while obligations
        .iter()
        .try_fold(false, |grew, each| widen(env, each).map(|more| grew || more))?
    {}
    Ok(obligations.into_iter().map(|(id, _)| id).collect())
}

fn field_types(env: &Env, data: DataId) -> Vec<Type> {
    let constructors = env.data[data].constructors.iter();
    constructors.flat_map(|&id| env.constructors[id].fields.iter().map(|field| field.ty)).collect()
}

fn declare(env: &mut Env, name: Name, class: ClassId, data: DataId) -> Result<Obligation> {
    let (variables, body, needed) = plan(env, class, data).map_err(|reason| {
        let (class, data) = (env.class_name(class), &env.symbols[env.data[data].name]);
        name.pos.fault(format!("`{class}` cannot be derived for `{data}`: {reason}"))
    })?;
    let head = Scheme {
        variables: env.data[data].parameters[..variables].to_vec(),
        scoped: 0,
        context: Vec::new(),
        body: env.applied_data(data, variables),
    };
    let instance =
        Instance { class, module: env.data[data].module, pos: name.pos, head: Rc::new(head), body };
    Ok((
        env.add_instance(instance)?,
        needed.into_iter().map(|ty| Predicate { class, ty }).collect(),
    ))
}

/// How many parameters the instance's type keeps, how to get the methods, and the types that need the class.
fn plan(
    env: &mut Env,
    class: ClassId,
    data: DataId,
) -> std::result::Result<(usize, InstanceBody, Vec<Type>), &'static str> {
    let (parameters, fields) = (env.data[data].parameters.clone(), field_types(env, data));
    let class_kind = env.classes[class].parameter.kind;
    let kept = (0..=parameters.len()).find(|&kept| {
        let kind = env.kind_of_function(&parameters[kept..], Types::STAR);
        env.types.equal(kind, class_kind)
    });
    let kept = kept.ok_or("their kinds differ")?;
    let constructors = &env.data[data].constructors;
    let mut schemes = constructors.iter().map(|&id| env.scheme(env.constructors[id].value));
    if schemes.any(|scheme| scheme.variables.len() > parameters.len() || !scheme.context.is_empty())
    {
        return Err("it has an existential constructor");
    }
    let is_enumeration = fields.is_empty() && !constructors.is_empty();
    let is_newtype = env.data[data].is_newtype;
    let needed = match env.standard_class_name(class) {
        "Show" | "Read" => fields,
        "Functor" | "Foldable" | "Traversable" => {
            let mut containers = Vec::new();
            for ty in fields {
                Shape::of(env, ty, kept, &mut containers)
                    .ok_or("its last parameter is not only a last argument")?;
            }
            containers
        }
        _ if is_newtype => {
            let wrapped = without_parameters(env, fields[0], kept..parameters.len());
            let wrapped =
                wrapped.ok_or("the type that it wraps does not end with its parameters")?;
            return Ok((kept, InstanceBody::Borrowed(wrapped), vec![wrapped]));
        }
        "Eq" | "Ord" => fields,
        "Enum" | "Bounded" | "Ix" if is_enumeration => fields,
        "Bounded" | "Ix" if constructors.len() == 1 => fields,
        "Enum" => return Err("it is not an enumeration"),
        "Bounded" | "Ix" => {
            return Err("it is not an enumeration, and does not have just one constructor");
        }
        _ => return Err("it is not a class that can be derived"),
    };
    Ok((kept, InstanceBody::Derived(data), needed))
}

/// Drops these variables from the end of an application.
fn without_parameters(env: &Env, ty: Type, dropped: std::ops::Range<usize>) -> Option<Type> {
    dropped.rev().try_fold(ty, |ty, index| match env.types.node(ty) {
        Node::Apply(rest, last) if env.types.node(last) == Node::Bound(index as u32) => {
            (!env.types.mentions(rest, index)).then_some(rest)
        }
        _ => None,
    })
}

/// Adds to an instance's context whatever its fields need. Returns whether that was anything.
fn widen(env: &mut Env, (id, needed): &Obligation) -> Result<bool> {
    let mut head = Scheme::clone(&env.instances[*id].head);
    let before = head.context.len();
    let mut pending: Vec<_> = needed.iter().map(|&predicate| (predicate, 0)).collect();
    while let Some((predicate, depth)) = pending.pop() {
        if is_distinct_variables(env, predicate.ty) {
            if !head.context.iter().any(|&known| env.types.same_predicate(known, predicate)) {
                head.context.push(predicate);
            }
            continue;
        }
        match env.reduce(predicate) {
            Reduction::Instance(_, parts) | Reduction::Typeable(_, parts)
                if depth < MAX_REDUCTIONS =>
            {
                pending.extend(parts.into_iter().map(|part| (part, depth + 1)));
            }
            _ => {
                let predicate = Printer::new(env, &head.variables).predicate(predicate);
                reject!(
                    env.instances[*id].pos,
                    "no instance for `{predicate}`, which the derived instance needs"
                );
            }
        }
    }
    let grew = head.context.len() > before;
    env.instances[*id].head = Rc::new(head);
    Ok(grew)
}

/// Whether a constraint on this type may stand in a derived context, as for `a` or `f a`.
fn is_distinct_variables(env: &Env, ty: Type) -> bool {
    let (head, mut parts) = env.types.spine(ty);
    parts.push(head);
    let nodes: Vec<_> = parts.into_iter().map(|part| env.types.node(part)).collect();
    nodes
        .iter()
        .enumerate()
        .all(|(index, node)| matches!(node, Node::Bound(_)) && !nodes[..index].contains(node))
}
