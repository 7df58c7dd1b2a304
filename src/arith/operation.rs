//! The operations and their names.

macro_rules! operations {
    ($($variant:ident $name:literal $arity:literal),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Op { $($variant),* }

        impl Op {
            pub const ALL: &[Op] = &[$(Op::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Op::$variant => $name),* }
            }

            /// The number of operands.
            #[inline]
            pub fn arity(self) -> usize {
                match self { $(Op::$variant => $arity),* }
            }

            pub fn named(name: &str) -> Option<Op> {
                match name {
                    $($name => Some(Op::$variant),)*
                    "fabs" => Some(Op::Abs),
                    _ => None,
                }
            }
        }
    };
}

operations! {
    Add "add" 2, Sub "sub" 2, Mul "mul" 2, Div "div" 2, Neg "neg" 1, Fma "fma" 3,
    Sqrt "sqrt" 1, Rsqrt "rsqrt" 1, Cbrt "cbrt" 1, Hypot "hypot" 2,
    Abs "abs" 1, Copysign "copysign" 2, Fdim "fdim" 2, Fmax "fmax" 2, Fmin "fmin" 2,
    Fmod "fmod" 2, Remainder "remainder" 2, Nextafter "nextafter" 2,
    Ceil "ceil" 1, Floor "floor" 1, Trunc "trunc" 1, Round "round" 1, Rint "rint" 1, Nearbyint "nearbyint" 1,
    Ldexp "ldexp" 2, Logb "logb" 1, Ilogb "ilogb" 1, Lrint "lrint" 1, Lround "lround" 1, Frexp "frexp" 1, Modf "modf" 1,
    Exp "exp" 1, Exp2 "exp2" 1, Expm1 "expm1" 1, Log "log" 1, Log2 "log2" 1, Log10 "log10" 1, Log1p "log1p" 1, Pow "pow" 2,
    Sin "sin" 1, Cos "cos" 1, Tan "tan" 1, Asin "asin" 1, Acos "acos" 1, Atan "atan" 1, Atan2 "atan2" 2,
    Sinh "sinh" 1, Cosh "cosh" 1, Tanh "tanh" 1, Asinh "asinh" 1, Acosh "acosh" 1, Atanh "atanh" 1,
    Erf "erf" 1, Erfc "erfc" 1, Tgamma "tgamma" 1, Lgamma "lgamma" 1,
    Equal "eq" 2, NotEqual "ne" 2, Less "lt" 2, LessOrEqual "le" 2, Greater "gt" 2, GreaterOrEqual "ge" 2,
    IsNan "isnan" 1, IsInf "isinf" 1, IsFinite "isfinite" 1, IsNormal "isnormal" 1, Signbit "signbit" 1,
}

impl Op {
    /// The operators, each before any that is its prefix.
    pub(super) const SYMBOLS: [(&str, Op); 15] = [
        ("+", Op::Add),
        ("-", Op::Sub),
        ("^", Op::Pow),
        ("**", Op::Pow),
        ("*", Op::Mul),
        ("/", Op::Div),
        ("==", Op::Equal),
        ("!=", Op::NotEqual),
        ("<=", Op::LessOrEqual),
        (">=", Op::GreaterOrEqual),
        ("<", Op::Less),
        (">", Op::Greater),
        ("\u{2212}", Op::Sub),
        ("×", Op::Mul),
        ("÷", Op::Div),
    ];

    pub fn is_symbol(text: &str) -> bool {
        Op::SYMBOLS.iter().any(|pair| pair.0 == text)
    }

    pub fn symbol(self) -> Option<&'static str> {
        Op::SYMBOLS.iter().find(|pair| pair.1 == self).map(|pair| pair.0)
    }

    #[inline]
    pub fn is_comparison(self) -> bool {
        matches!(
            self,
            Op::Equal
                | Op::NotEqual
                | Op::Less
                | Op::LessOrEqual
                | Op::Greater
                | Op::GreaterOrEqual
        )
    }

    /// Whether the result is true or false.
    #[inline]
    pub fn is_test(self) -> bool {
        self.is_comparison()
            || matches!(self, Op::IsNan | Op::IsInf | Op::IsFinite | Op::IsNormal | Op::Signbit)
    }

    /// Whether the result is a plain integer, as C's `int` or `long`.
    #[inline]
    pub fn gives_integer(self) -> bool {
        matches!(self, Op::Ilogb | Op::Lrint | Op::Lround)
    }
}
