//! Strongly connected components, by Tarjan's algorithm with an explicit stack.

const UNSEEN: usize = usize::MAX;
/// Above every index, so that a node in a finished component never lowers another's.
const FINISHED: usize = usize::MAX - 1;

/// The components of a graph, each sorted, and each after those that it points to.
pub(super) fn components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    // For each node, the lowest place on `open` that it is known to reach.
    let mut lowest = vec![UNSEEN; edges.len()];
    let mut open = Vec::new();
    let mut components = Vec::new();
    let mut path = Vec::new();
    for root in 0..edges.len() {
        let mut entering = (lowest[root] == UNSEEN).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                lowest[node] = open.len();
                path.push((node, open.len(), edges[node].iter().peekable()));
                open.push(node);
            }
            let Some((node, place, targets)) = path.last_mut() else { break };
            match targets.peek() {
                Some(&&target) if lowest[target] == UNSEEN => entering = Some(target),
                Some(&&target) => {
                    lowest[*node] = lowest[*node].min(lowest[target]);
                    targets.next();
                }
                None => {
                    if lowest[*node] == *place {
                        let mut component = open.split_off(*place);
                        component.iter().for_each(|&member| lowest[member] = FINISHED);
                        component.sort_unstable();
                        components.push(component);
                    }
                    path.pop();
                }
            }
        }
    }
    components
}
