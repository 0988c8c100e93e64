//! Calls and closures. The probe calls the callee's twin, so rustc resolves it as it does the callee.

use super::expression::numbered;
use super::screen;
use super::translator::{Captures, Translated, Translator, Use, node};
use crate::names::{is_capitalised, is_constant, is_type, last, twin_of};
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Error, Expr, Ident, Result, parse_quote};
use vblank_tree::{Closure, ExprKind};

/// What a call's arguments mention.
#[derive(Default)]
struct Mentions {
    float: bool,
    local: bool,
}

impl<'a> Visit<'a> for Mentions {
    fn visit_expr(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Lit(literal) => self.float |= matches!(literal.lit, syn::Lit::Float(_)),
            Expr::Path(path) => self.local |= !is_capitalised(last(&path.path)),
            // A call inside is judged by itself.
            Expr::Call(_) | Expr::MethodCall(_) | Expr::Macro(_) | Expr::Closure(_) => {
                self.local = true
            }
            Expr::Const(_) => {}
            _ => visit::visit_expr(self, expr),
        }
    }
}

/// Whether an expression has a float or a constant in it, and no variable.
fn may_be_float_constant(expr: &Expr) -> bool {
    #[derive(Default)]
    struct Leaves {
        constant: bool,
        variable: bool,
    }
    impl Visit<'_> for Leaves {
        fn visit_expr(&mut self, expr: &Expr) {
            match expr {
                Expr::Lit(literal) => self.constant |= matches!(literal.lit, syn::Lit::Float(_)),
                Expr::Path(path) if !is_capitalised(last(&path.path)) => self.variable = true,
                Expr::Path(_) | Expr::Const(_) | Expr::Macro(_) => self.constant = true,
                Expr::Call(call) => {
                    self.constant = true;
                    call.args.iter().for_each(|it| self.visit_expr(it));
                }
                Expr::Cast(cast) => {
                    self.constant = true;
                    self.visit_expr(&cast.expr);
                }
                _ => visit::visit_expr(self, expr),
            }
        }
    }
    let mut leaves = Leaves::default();
    leaves.visit_expr(expr);
    leaves.constant && !leaves.variable
}

fn callee_name(call: &syn::ExprCall) -> Option<&Ident> {
    if let Expr::Path(path) = &*call.func {
        Some(last(&path.path))
    } else {
        None
    }
}

/// Whether a path leads through a type or a trait.
fn is_associated(path: &syn::ExprPath) -> bool {
    let owner = path.path.segments.iter().rev().nth(1);
    path.qself.is_some() || owner.is_some_and(|it| is_type(&it.ident))
}

fn is_default(expr: &Expr) -> bool {
    let Expr::Call(call) = expr else { return false };
    matches!(&*call.func, Expr::Path(path) if is_associated(path))
        && call.args.is_empty()
        && callee_name(call).is_some_and(|name| name == "default")
}

/// Whether the host works this out when the ROM is built.
pub fn runs_on_host(expr: &Expr) -> bool {
    match expr {
        Expr::Const(_) => true,
        Expr::Call(call) => {
            let mut mentions = Mentions::default();
            call.args
                .iter()
                .for_each(|argument| mentions.visit_expr(argument));
            // The host calls whichever function has the name, so the name decides only when.
            let folds = callee_name(call).is_some_and(|name| {
                let is_named = |known| name == known && call.args.len() == 1;
                is_named("fx") && may_be_float_constant(&call.args[0])
                    || (mentions.float || is_named("rgb")) && !mentions.local
            });
            folds || is_default(expr)
        }
        Expr::MethodCall(call) => {
            ["tag", "still", "named"]
                .iter()
                .any(|name| call.method == name)
                && call
                    .args
                    .first()
                    .is_some_and(|name| crate::format::string(name).is_some())
                && matches!(&*call.receiver, Expr::Path(path) if is_constant(last(&path.path)))
        }
        _ => false,
    }
}

/// Each module whose functions have mirrors, the type that holds those, and their names.
const MODULES_OF_CORE: [(&str, &str, &str); 4] = [
    ("array", "Array", "from_fn"),
    ("cmp", "Cmp", "max min"),
    (
        "iter",
        "Iter",
        "empty from_fn once repeat repeat_n successors zip",
    ),
    ("mem", "Mem", "replace swap take"),
];

/// Whether the kit's type of this name stands for a module.
pub fn is_module_of_core(ty: &str) -> bool {
    MODULES_OF_CORE.iter().any(|it| it.1 == ty)
}

/// The path of a function's twin.
pub fn twin_path(path: &syn::ExprPath) -> Result<syn::ExprPath> {
    let mut twin = path.clone();
    let segments = &mut twin.path.segments;
    let owner = segments
        .iter()
        .rev()
        .nth(1)
        .map(|segment| segment.ident.clone());
    if let Some(message) = owner.as_ref().and_then(screen::refusal) {
        return Err(Error::new_spanned(path, message));
    }
    let function = segments.last_mut().expect("a path has a segment");
    if is_associated(path) {
        function.ident = twin_of(&function.ident);
        return Ok(twin);
    }
    let (name, arguments) = (
        function.ident.clone(),
        std::mem::take(&mut function.arguments),
    );
    let ident = Ident::new("__twin", name.span());
    let is_mirrored = |(module, _, functions): &&(&str, &str, &str)| {
        owner.as_ref().is_some_and(|it| it == module) && functions.split(' ').any(|it| name == it)
    };
    if let Some((_, module, _)) = MODULES_OF_CORE.iter().find(is_mirrored) {
        let (module, name) = (Ident::new(module, name.span()), twin_of(&name));
        return Ok(parse_quote!(__k::core_functions::#module::#name #arguments));
    }
    segments.push(syn::PathSegment { ident, arguments });
    Ok(twin)
}

/// A call of `from` that builds only if its path leads through a type or a trait, and not a module.
fn conversion(path: &syn::ExprPath, value: TokenStream) -> TokenStream {
    let mut through = path.path.clone();
    let function = through.segments.pop();
    through.segments.pop_punct();
    match through.segments.last() {
        Some(owner) if path.qself.is_none() && owner.ident == "From" => {
            let source = owner.arguments.is_none().then(|| quote!(<_>));
            quote!(<_ as #through #source>::#function(#value))
        }
        Some(_) if path.qself.is_none() => quote!(#through::__of_this_type(#path(#value))),
        _ => quote!(#path(#value)),
    }
}

impl Translator {
    /// Whether this calls a closure, whatever function has the same name.
    pub fn calls_local(&mut self, expr: &Expr) -> bool {
        #[derive(Default)]
        struct Names(Vec<Ident>);
        impl Visit<'_> for Names {
            fn visit_expr_const(&mut self, _: &syn::ExprConst) {}

            fn visit_expr_path(&mut self, path: &syn::ExprPath) {
                self.0.extend(path.path.get_ident().cloned());
            }

            fn visit_token_stream(&mut self, tokens: &TokenStream) {
                for token in tokens.clone() {
                    match token {
                        TokenTree::Ident(name) => self.0.push(name),
                        TokenTree::Group(group) => self.visit_token_stream(&group.stream()),
                        _ => {}
                    }
                }
            }
        }
        let mut names = Names::default();
        names.visit_expr(expr);
        names.0.iter().any(|name| self.find(name).is_some())
    }

    pub fn host_value(&mut self, expr: &Expr) -> Translated {
        crate::origin::note_host(expr);
        if is_default(expr) {
            return self.default_value(expr);
        }
        if matches!(expr, Expr::Const(_)) {
            return self.constant(expr);
        }
        // `const` makes rustc refuse a function that does more than compute a value.
        self.constant(&quote_spanned!(expr.span()=> const { #expr }))
    }

    pub fn call(&mut self, call: &syn::ExprCall) -> Result<Translated> {
        let span = call.func.span();
        let path = match &*call.func {
            Expr::Path(path)
                if path
                    .path
                    .get_ident()
                    .and_then(|name| self.find(name))
                    .is_none() =>
            {
                path
            }
            function => {
                let ((function, probe), (arguments, probes)) =
                    (self.place(function)?, self.operands(&call.args)?);
                return Ok((
                    node(ExprKind::CallValue(function, arguments), span),
                    quote!(#probe(#(#probes),*)),
                ));
            }
        };
        let (name, twin) = (last(&path.path), twin_path(path)?);
        if name == "from" && is_associated(path) && call.args.len() == 1 {
            return self.convert(&call.args[0], name.span(), |value| conversion(path, value));
        }
        let (arguments, probes) = self.operands(&call.args)?;
        if is_capitalised(name) {
            return Ok(self.construct(
                Some((&path.path, Delimiter::Parenthesis)),
                numbered(arguments),
                None,
                quote!(#path(#(#probes),*)),
                span,
            ));
        }
        let (callee, slot) = self.callee_slot(crate::origin::place_of(&call.func));
        let kind = ExprKind::Call {
            callee,
            arguments,
            is_method: false,
        };
        Ok((
            node(kind, span),
            quote!(__k::returned(#slot, #twin(#(#probes),*))),
        ))
    }

    pub fn method_call(&mut self, call: &syn::ExprMethodCall) -> Result<Translated> {
        let span = call.method.span();
        if call.method == "into" && call.args.is_empty() {
            return self.convert(&call.receiver, span, |value| quote!(#value.into()));
        }
        let (receiver, receiver_probe) = self.operand(&call.receiver)?;
        let (mut arguments, probes) = self.operands(&call.args)?;
        arguments.insert(0, *receiver);
        let ((callee, slot), twin, generics) = (
            self.callee_slot(span),
            twin_of(&call.method),
            &call.turbofish,
        );
        let kind = ExprKind::Call {
            callee,
            arguments,
            is_method: true,
        };
        Ok((
            node(kind, span),
            quote!(__k::returned(#slot, #receiver_probe.#twin #generics(#(#probes),*))),
        ))
    }

    fn convert(
        &mut self,
        value: &Expr,
        span: Span,
        call: impl FnOnce(TokenStream) -> TokenStream,
    ) -> Result<Translated> {
        crate::origin::note_conversion(span);
        let (value, probe) = self.operand(value)?;
        let ((body, pair), (ty, slot)) = (self.operator_slot("Into", span), self.type_slot(span));
        let call = call(quote!(__k::see(#pair, #probe)));
        Ok((
            node(ExprKind::Convert(value, body, ty), span),
            quote!(__k::see(#slot, __k::right(#pair, #call))),
        ))
    }

    pub fn wait(&mut self, wait: &syn::ExprAwait) -> Result<Translated> {
        let (call, probe) = self.operand(&wait.base)?;
        Ok((
            node(ExprKind::Await(call), wait.base.span()),
            quote!(__k::awaited(#probe)),
        ))
    }

    pub fn closure(&mut self, closure: &syn::ExprClosure) -> Result<Translated> {
        let is_script = closure.asyncness.is_some();
        self.closures.push(Captures {
            first_local: self.locals.len() as u32,
            used: Vec::new(),
        });
        let outer_lent = std::mem::take(&mut self.lent);
        let (parameters, notes, (body, probe)) = self.scoped(|this| {
            let (mut parameters, mut notes) = (Vec::new(), Vec::new());
            for (index, input) in closure.inputs.iter().enumerate() {
                let (pattern, ty) = match input {
                    syn::Pat::Type(typed) => (&*typed.pat, Some(&typed.ty)),
                    pattern => (pattern, None),
                };
                let (parameter, slot) = this.parameter(pattern, is_script)?;
                let (name, ty) = (quote::format_ident!("__argument{index}"), ty.into_iter());
                parameters.push(parameter);
                notes.push((
                    quote!(#name #(: #ty)*),
                    quote!(let #pattern = __k::see(#slot, #name);),
                ));
            }
            Ok::<_, Error>((
                parameters,
                notes,
                this.expression(&closure.body, Use::Value)?,
            ))
        })?;
        self.lent = outer_lent;
        let captures = self.closures.pop().expect("pushed above").used;
        let (result, slot) = self.maybe_type_slot();
        let (inputs, bindings): (Vec<_>, Vec<_>) = notes.into_iter().unzip();
        let (asyncness, output) = (closure.asyncness, &closure.output);
        let probe = quote_spanned!(closure.span()=> #asyncness |#(#inputs),*| #output { loop {} #(#bindings)* __k::see(#slot, #probe) });
        let tree = Closure {
            parameters,
            result,
            body,
            captures,
            moves: closure.capture.is_some(),
            is_argument: self.in_call,
            is_script,
        };
        Ok((
            node(ExprKind::Closure(Box::new(tree)), closure.span()),
            probe,
        ))
    }
}
