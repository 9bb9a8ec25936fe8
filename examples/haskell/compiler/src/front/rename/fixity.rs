//! Groups a sequence of operators by their fixities (Haskell 2010, section 10.6).

use super::Renamer;
use crate::syntax::{
    Pos, Result,
    ast::{self, Associativity, Fixity, Name, Piece},
    reject,
    symbol::Symbol,
};

const NEGATION: Fixity = Fixity { associativity: Associativity::Left, precedence: 6 };

pub(super) enum Tree<'t> {
    Operand(&'t ast::Expr),
    /// The operand that a section lacks.
    Hole,
    Negate(Pos, Box<Tree<'t>>),
    Binary(Name, Box<Tree<'t>>, Box<Tree<'t>>),
}

/// The operator to the left of an operand.
type Left = Option<(Name, Fixity)>;

impl Renamer<'_> {
    /// Groups the pieces, and hands the tree to `convert`.
    pub(super) fn grouped<T>(
        &mut self,
        pos: Pos,
        mut pieces: &[Piece],
        convert: impl FnOnce(&mut Self, Tree) -> Result<T>,
    ) -> Result<T> {
        self.deeper(pos, pieces.len() / 2, |this| {
            let tree = this.group(None, &mut pieces)?;
            convert(this, tree)
        })
    }

    fn fixity(&mut self, operator: Name) -> Result<Fixity> {
        match self.local(operator) {
            Some(local) => Ok(local.fixity),
            None => self.global(operator).map(|id| self.env.values[id].fixity),
        }
    }

    /// Takes an operand, and each operator after it that binds more tightly than `left`.
    fn group<'t>(&mut self, left: Left, pieces: &mut &'t [Piece]) -> Result<Tree<'t>> {
        let mut tree = match *pieces {
            [Piece::Operand(operand), rest @ ..] => {
                *pieces = rest;
                Tree::Operand(operand)
            }
            &[Piece::Negate(pos), ref rest @ ..] => {
                let minus = (Name { qualifier: None, symbol: Symbol::MINUS, pos }, NEGATION);
                if let Some(left) =
                    left.filter(|(_, fixity)| fixity.precedence >= NEGATION.precedence)
                {
                    reject!(
                        pos,
                        "a negation after `{}` needs parentheses",
                        self.env.written(left.0)
                    );
                }
                *pieces = rest;
                Tree::Negate(pos, Box::new(self.group(Some(minus), pieces)?))
            }
            _ => Tree::Hole,
        };
        while let &[Piece::Operator(operator), ref rest @ ..] = *pieces {
            let right = (operator, self.fixity(operator)?);
            if left.map(|left| self.binds_first(left, right)).transpose()? == Some(true) {
                break;
            }
            *pieces = rest;
            tree =
                Tree::Binary(operator, Box::new(tree), Box::new(self.group(Some(right), pieces)?));
        }
        Ok(tree)
    }

    fn binds_first(&self, (left, a): (Name, Fixity), (right, b): (Name, Fixity)) -> Result<bool> {
        if a.precedence != b.precedence {
            return Ok(a.precedence > b.precedence);
        }
        if a.associativity != b.associativity || a.associativity == Associativity::Neither {
            let (first, second) = (self.env.written(left), self.env.written(right));
            reject!(
                left.pos,
                "`{first}` and `{second}` have the same precedence and do not associate: add parentheses"
            );
        }
        Ok(a.associativity == Associativity::Left)
    }
}
