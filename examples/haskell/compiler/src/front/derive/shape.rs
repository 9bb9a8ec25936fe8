//! Where a field holds the last parameter of its type, for `Functor`, `Foldable` and `Traversable`.

use crate::front::{
    env::Env,
    types::{Node, Type},
};

pub(super) enum Shape {
    Absent,
    Element,
    /// Inside another container.
    Within(Box<Shape>),
    Tuple(Vec<Shape>),
}

impl Shape {
    /// Finds the parameter with this index, and lists the containers on the way to it.
    pub(super) fn of(
        env: &Env,
        ty: Type,
        index: usize,
        containers: &mut Vec<Type>,
    ) -> Option<Shape> {
        let types = &env.types;
        if !types.mentions(ty, index) {
            return Some(Shape::Absent);
        }
        if types.head_constructor(ty).is_some_and(|data| env.tuple_size(data).is_some()) {
            let fields = types.spine(ty).1.into_iter();
            return fields
                .map(|field| Shape::of(env, field, index, containers))
                .collect::<Option<_>>()
                .map(Shape::Tuple);
        }
        match types.node(ty) {
            Node::Apply(container, _) if types.mentions(container, index) => None,
            Node::Apply(container, inner) => {
                containers.push(container);
                Some(Shape::Within(Box::new(Shape::of(env, inner, index, containers)?)))
            }
            _ => Some(Shape::Element),
        }
    }
}
