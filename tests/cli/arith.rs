use crate::checks::{condensed, gives, mentions, refuses, refuses_each};
use crate::support::output;

#[test]
fn grammar() {
    gives(&[
        (
            "arith f16 -p 2+3*4 -3^2 -2^2 2^3^2 2**-1 (1<2)+1 'x=3; x*=x; x--; x' 'e=2; e'",
            "14|-9|-4|512|0.5|2|8|2",
        ),
        ("arith f16 --bits -p 0x3c00+0x4000 -0x3c00*2", "0x4200|0xc000"),
        ("arith f16 -r up --fields bits -0.1 -(0.1)", "0xae66|0xae67"),
        ("arith e5m2 -p 2^-11 ldexp(1,11) ilogb(2048) lround(7.2)", "0.00048828125|2048|11|7"),
        (
            "arith f32 --fields format,value bf16(16842753) int8:scale=0.1(0.26) 'bits(0x4016, bf16)'",
            "bf16 16908288|int8:scale=0.1 0.3|bf16 2.34375",
        ),
        (
            "arith f16 -p sum([]) 'v=[1,2]; dot(v,v)' scaled_dot(f143([1,2]),f152([3,4]),-1)",
            "0|5|5.5",
        ),
    ]);
}

#[test]
fn zeros_nans_and_flags() {
    gives(&[
        ("arith f16 -r down,up -p 1-1 -0+-0", "-0 0|-0 -0"),
        (
            "arith f16 --fields bits,flags -(0/0) bits(0x7c01)+1 -bits(0x7c01) fmax(nan,1) fmin(0,-0)",
            "0xfe00 invalid|0x7e00 invalid|0xfe00 exact|0x3c00 exact|0x8000 exact",
        ),
        (
            "arith f16 --fields value,flags nan<1 nan==1 rint(2.5) nearbyint(2.5) nextafter(max,inf) nextafter(0,-1)",
            "false invalid|false exact|2 inexact|2 exact|inf overflow+inexact|-5.9604644775390625e-8 underflow+inexact",
        ),
        ("arith e4m3 --fields bits,flags -1/0", "0xff divide-by-zero+overflow+inexact"),
        ("arith f16 --daz -p 2^-24*1024 isnormal(2^-24)", "0|false"),
        ("arith f16 --fields value,second modf(-3) frexp(-0.75) modf(inf)", "-0 -3|-0.75 0|0 inf"),
    ]);
}

#[test]
fn exact_results_huge_arguments_and_tails_return() {
    gives(&[
        (
            "arith f128 -r rtz --fields value,flags pow(9,1.5) cbrt(-27) log10(1e20) tgamma(6) hypot(3,4)",
            "27 exact|-3 exact|20 exact|120 exact|5 exact",
        ),
        (
            "arith f128 -r rtz -p tanh(max)<1 erfc(max) exp(-max) sin(2^-16000)<2^-16000 tgamma(2^-16000)<2^16000 abs(sin(max))<1",
            "true|0|0|true|true|true",
        ),
        ("arith int8:scale=0.1 -r down -p tanh(12.7) erf(12.7) sqrt(0.9*10)", "0.9|0.9|3"),
        ("arith f64:scale=0.1 -r down -p tanh(1e30)<1 pow(1.5,1e30)>1e300", "true|true"),
    ]);
}

#[test]
fn the_trace_names_what_happened() {
    mentions("arith bf16 256+1", &["tie", "1 was absorbed", "true 257"]);
    mentions("arith f32 1.0001-1", &["cancellation", "true 0.0001"]);
    mentions("arith f16 300*300", &["overflowed", "65504"]);
    mentions("arith f64 0.1+0.2==0.3", &["value false", "would be true"]);
    mentions("arith f32 exp(1)", &["true 2.718281828459045235360287"]);
    mentions("arith f32 sin(pi)", &["true ≈ 0"]);
    mentions("arith f64 9**9**9**9", &["true not computed"]);
    mentions("arith 0.1+0.2", &["the result is 0.3", "halfway"]);
    mentions(
        &format!("arith bf16 sum([{}])", ["1"; 1000].join(",")),
        &["more steps", "in 744 steps", "value 256", "true 1000"],
    );
    gives(&[("arith f32 --fields error sin(2^-40) 0.5+0.25", "1.2538606408771066e-37|0")]);
}

#[test]
fn rows() {
    assert_eq!(condensed("arith bf16 --op sum", &"1\n".repeat(50_000)), "256");
    assert_eq!(
        condensed("arith f32 --from e4m3 --op dot --fields value,error", "0.3 2\n100 0.5"),
        "48.625 -1.975"
    );
    let rows: String = (1..3000).map(|n| format!("0.{n} -{n}e-3\n")).collect();
    for op in ["sum", "dot"] {
        let with_truth =
            condensed(&format!("arith f16 --op {op} --fields value,flags,error"), &rows);
        assert!(
            with_truth.starts_with(&condensed(
                &format!("arith f16 --op {op} --fields value,flags"),
                &rows
            ))
        );
    }
    assert_eq!(condensed("arith f16 --op ldexp --bits", "0x3c00 -3"), "0x3000");
    assert_eq!(condensed("arith f16 --op acosh --bits", "0xfbff"), "0x7e00");
    assert_eq!(
        condensed(
            "arith f16 --op add --bits -r rne,rup --check --fields explained",
            "0x3c00 0x0001 0x3c01\n0x7c00 0xfc00 0xfe00"
        ),
        "1|2"
    );
    assert_eq!(refuses("arith f16 --op mul", "2 3\n4\n5 6", "line 2: '4' has 1 value"), "6\n");
    assert_eq!(refuses("arith e2m1 --op div", "1 2\n0 0", "line 2: '0 0'"), "0.5\n");
}

#[test]
fn golden_vectors() {
    gives(&[(
        "table e2m1 --op mul --range 3..4 --fields a_bits,b_bits,value",
        "0x5 0x5 6|0x5 0x6 6|0x6 0x5 6|0x6 0x6 6",
    )]);
    assert_eq!(
        refuses("table e2m1 --op div -p --keep-going", "", "div of 0x8 0x8").lines().count(),
        252
    );
    let vectors = output("table e4m3 --op div --fields a_bits,b_bits,bits", "");
    assert_eq!(
        condensed("arith e4m3 --op div --bits --check --fields explained", &vectors),
        "65536"
    );
}

#[test]
fn errors_point_at_their_place() {
    refuses_each(&[
        ("arith f16 '1 + * 2'", "\n  1 + * 2\n      ^"),
        ("arith f16 1 + 2", "'1 + 2'"),
        ("arith f16 sqr(2)", "did you mean sqrt"),
        ("arith f16 y+1", "'y' has no value"),
        ("arith f16 0x3c00+1", "bits(0x3c00)"),
        ("arith f16 [1,2]+1", "not a list"),
        ("arith f16 scaled_dot(f143([1]),f16([3]),2)", "second list is f16"),
        ("arith int8 0/0", "int8 has no NaN"),
    ]);
}

#[test]
fn limits_are_refused_and_long_chains_are_not() {
    assert_eq!(condensed("arith f32", &["1"; 300_000].join("+")), "300000");
    assert_eq!(condensed("arith f32", &format!("{}1{}", "(".repeat(200), ")".repeat(200))), "1");
    for nested in [
        "(".repeat(201) + "1",
        "-".repeat(100_000) + "1",
        "2^".repeat(100_000) + "1",
        "abs(".repeat(100_000),
    ] {
        refuses("arith f32", nested, "200 deep");
    }
    assert!(
        output("arith f64 --explain", &["tgamma(30000)"; 3000].join("+")).contains("not computed")
    );
    refuses("arith f32", "1+".repeat(600_000), "1 MiB");
    refuses(
        "arith f32",
        format!("v=[{}];{}", "1,".repeat(100_000), "v=v;".repeat(1000)),
        "list elements",
    );
}
