//! The fields that results have, and how each is typed.

/// How a field's text is wrapped in JSON and CSV, and shortened in a table. Empty text is null.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A name or a pattern that numbits made.
    Label,
    /// Text from the input, which may hold anything.
    Foreign,
    /// An exact number: a string in JSON.
    Exact,
    /// A number of up to 17 digits.
    Measure,
    /// An integer or a boolean, as it is in JSON.
    Bare,
    /// Words joined by `+`.
    Words,
    /// Integers joined by `x`.
    Shape,
}

macro_rules! fields {
    ($($variant:ident $name:literal $kind:ident),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Field { $($variant),* }

        impl Field {
            pub fn name(self) -> &'static str {
                match self { $(Field::$variant => $name),* }
            }

            #[inline]
            pub fn kind(self) -> Kind {
                match self { $(Field::$variant => Kind::$kind),* }
            }
        }
    };
}

fields! {
    // What a code alone decides, from `Format` to `Meaning`.
    Format "format" Label, Round "round" Label, Like "like" Label, Binary "binary" Label,
    Sign "sign" Bare, BiasedExponent "biased_exponent" Bare, Mantissa "mantissa" Bare, Exponent "exponent" Bare,
    Stored "stored" Exact, Value "value" Exact, Short "short" Exact, Hexfloat "hexfloat" Label, Class "class" Label,
    Prev "prev" Exact, Next "next" Exact, PrevBits "prev_bits" Label, NextBits "next_bits" Label, Ulp "ulp" Exact,
    Scale "scale" Exact, Meaning "meaning" Label,

    Input "input" Foreign, Line "line" Bare, Bits "bits" Label, Hex "hex" Label, Code "code" Label, Flags "flags" Words,
    Error "error" Measure, RelError "rel_error" Measure, UlpError "ulp_error" Measure,
    Block "block" Bare, ScaleBits "scale_bits" Label, Landmark "landmark" Label,
    Second "second" Exact, Events "events" Words, ABits "a_bits" Label, BBits "b_bits" Label, CBits "c_bits" Label,
    Log2 "log2" Bare, Multiplier "multiplier" Exact, Clips "clips" Bare, ScaleRule "scale_rule" Label,
    Explained "explained" Bare, Lines "lines" Bare, FirstMismatch "first_mismatch" Bare,

    Width "width" Bare, ExponentBits "exponent_bits" Bare, MantissaBits "mantissa_bits" Bare, Bias "bias" Bare,
    Min "min" Exact, Max "max" Exact, MinNormal "min_normal" Exact, MinSubnormal "min_subnormal" Exact, Eps "eps" Exact,
    Digits "digits" Measure, HasInf "has_inf" Bare, HasNan "has_nan" Bare, HasNegativeZero "has_negative_zero" Bare,
    Aliases "aliases" Words, Count "count" Bare, Bytes "bytes" Bare, Size "size" Label, BitsPerElement "bits_per_element" Measure,

    File "file" Foreign, Tensor "tensor" Foreign, Dtype "dtype" Label, Shape "shape" Shape,
    Zeros "zeros" Bare, Nans "nans" Bare, Infs "infs" Bare, Overflows "overflows" Bare, FirstOverflow "first_overflow" Bare,
    ToZero "to_zero" Bare, Subnormals "subnormals" Bare, MaxError "max_error" Measure, Rmse "rmse" Measure, SqnrDb "sqnr_db" Measure,
    Ulps "ulps" Bare, Mismatches "mismatches" Bare, WorstIndex "worst_index" Bare, NanMismatches "nan_mismatches" Bare,
}

impl Field {
    /// Whether the field is the same for every result with the same code.
    #[inline]
    pub fn follows_from_code(self) -> bool {
        self as u8 <= Field::Meaning as u8
    }

    /// The name above a table's column.
    pub fn heading(self) -> &'static str {
        match self {
            Field::ExponentBits => "exp",
            Field::MantissaBits => "man",
            Field::MinSubnormal => "min_sub",
            Field::HasInf => "inf",
            Field::HasNan => "nan",
            Field::HasNegativeZero => "-0",
            Field::BitsPerElement => "bits each",
            _ => self.name(),
        }
    }
}
