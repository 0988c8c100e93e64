//! `#[bound(N)]` on a statement that is no loop. It is for the loops that the statement calls.

use syn::{Attribute, Expr, Stmt};

/// Finds a statement's attributes, by either kind of borrow. An operator's are its first operand's.
macro_rules! attributes_of {
    ($statement:expr, $($borrow:tt)*) => {
        match $statement {
            Stmt::Local(local) => $($borrow)* local.attrs,
            Stmt::Macro(call) => $($borrow)* call.attrs,
            Stmt::Item(_) => return None,
            Stmt::Expr(whole, _) => {
                let mut expr = whole;
                loop {
                    expr = match expr {
                        Expr::Assign(syn::ExprAssign { left, .. })
                        | Expr::Binary(syn::ExprBinary { left, .. })
                        | Expr::Cast(syn::ExprCast { expr: left, .. }) => left,
                        Expr::Await(syn::ExprAwait { attrs, .. })
                        | Expr::Block(syn::ExprBlock { attrs, .. })
                        | Expr::Call(syn::ExprCall { attrs, .. })
                        | Expr::Field(syn::ExprField { attrs, .. })
                        | Expr::If(syn::ExprIf { attrs, .. })
                        | Expr::Index(syn::ExprIndex { attrs, .. })
                        | Expr::Macro(syn::ExprMacro { attrs, .. })
                        | Expr::Match(syn::ExprMatch { attrs, .. })
                        | Expr::MethodCall(syn::ExprMethodCall { attrs, .. })
                        | Expr::Paren(syn::ExprParen { attrs, .. })
                        | Expr::Path(syn::ExprPath { attrs, .. })
                        | Expr::Return(syn::ExprReturn { attrs, .. })
                        | Expr::Struct(syn::ExprStruct { attrs, .. })
                        | Expr::Try(syn::ExprTry { attrs, .. })
                        | Expr::Tuple(syn::ExprTuple { attrs, .. })
                        | Expr::Unary(syn::ExprUnary { attrs, .. }) => break attrs,
                        _ => return None,
                    }
                }
            }
        }
    };
}

fn is_bound(attribute: &Attribute) -> bool {
    attribute.path().is_ident("bound")
}

/// The attribute, if a statement has it.
pub fn of(statement: &Stmt) -> Option<&Attribute> {
    attributes_of!(statement, &).iter().find(|it| is_bound(it))
}

/// Takes the attribute from a statement.
pub fn take(statement: &mut Stmt) -> Option<Attribute> {
    let attributes = attributes_of!(statement, &mut);
    Some(attributes.remove(attributes.iter().position(is_bound)?))
}
