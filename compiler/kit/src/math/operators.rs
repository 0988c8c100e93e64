//! Writes an operator's impls from its one expression.

/// Implements operators as cart code: with their assigning forms where the result has the type of
/// the left side, and alone where `Left => Output` says otherwise.
macro_rules! operators {
    ($left:ident => $output:ident:
        $($operator:ident $method:ident: ($a:ident, $b:ident: $right:ident) => $result:expr;)*
    ) => {$(
        #[cart]
        impl $operator<$right> for $left {
            type Output = $output;
            #[track_caller]
            fn $method(self, $b: $right) -> $output {
                let $a = self;
                $result
            }
        }
    )*};
    ($left:ident: $(
        $operator:ident $method:ident, $assign:ident $assign_method:ident:
        ($a:ident, $b:ident: $right:ident) => $result:expr;
    )*) => {$(
        operators! { $left => $left: $operator $method: ($a, $b: $right) => $result; }

        #[cart]
        impl $assign<$right> for $left {
            #[track_caller]
            fn $assign_method(&mut self, $b: $right) {
                let $a = *self;
                *self = $result;
            }
        }
    )*};
}

pub(super) use operators;
