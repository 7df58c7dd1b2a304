_numbits() {
    local i cur prev opts cmd
    COMPREPLY=()
    if [[ "${BASH_VERSINFO[0]}" -ge 4 ]]; then
        cur="$2"
    else
        cur="${COMP_WORDS[COMP_CWORD]}"
    fi
    prev="$3"
    cmd=""
    opts=""

    for i in "${COMP_WORDS[@]:0:COMP_CWORD}"
    do
        case "${cmd},${i}" in
            ",$1")
                cmd="numbits"
                ;;
            numbits,analyze)
                cmd="numbits__subcmd__analyze"
                ;;
            numbits,arith)
                cmd="numbits__subcmd__arith"
                ;;
            numbits,cast)
                cmd="numbits__subcmd__cast"
                ;;
            numbits,completions)
                cmd="numbits__subcmd__completions"
                ;;
            numbits,decode)
                cmd="numbits__subcmd__decode"
                ;;
            numbits,diff)
                cmd="numbits__subcmd__diff"
                ;;
            numbits,encode)
                cmd="numbits__subcmd__encode"
                ;;
            numbits,help)
                cmd="numbits__subcmd__help"
                ;;
            numbits,info)
                cmd="numbits__subcmd__info"
                ;;
            numbits,man)
                cmd="numbits__subcmd__man"
                ;;
            numbits,round-scale)
                cmd="numbits__subcmd__round__subcmd__scale"
                ;;
            numbits,size)
                cmd="numbits__subcmd__size"
                ;;
            numbits,table)
                cmd="numbits__subcmd__table"
                ;;
            numbits__subcmd__help,analyze)
                cmd="numbits__subcmd__help__subcmd__analyze"
                ;;
            numbits__subcmd__help,arith)
                cmd="numbits__subcmd__help__subcmd__arith"
                ;;
            numbits__subcmd__help,cast)
                cmd="numbits__subcmd__help__subcmd__cast"
                ;;
            numbits__subcmd__help,completions)
                cmd="numbits__subcmd__help__subcmd__completions"
                ;;
            numbits__subcmd__help,decode)
                cmd="numbits__subcmd__help__subcmd__decode"
                ;;
            numbits__subcmd__help,diff)
                cmd="numbits__subcmd__help__subcmd__diff"
                ;;
            numbits__subcmd__help,encode)
                cmd="numbits__subcmd__help__subcmd__encode"
                ;;
            numbits__subcmd__help,help)
                cmd="numbits__subcmd__help__subcmd__help"
                ;;
            numbits__subcmd__help,info)
                cmd="numbits__subcmd__help__subcmd__info"
                ;;
            numbits__subcmd__help,man)
                cmd="numbits__subcmd__help__subcmd__man"
                ;;
            numbits__subcmd__help,round-scale)
                cmd="numbits__subcmd__help__subcmd__round__subcmd__scale"
                ;;
            numbits__subcmd__help,size)
                cmd="numbits__subcmd__help__subcmd__size"
                ;;
            numbits__subcmd__help,table)
                cmd="numbits__subcmd__help__subcmd__table"
                ;;
            *)
                ;;
        esac
    done

    case "${cmd}" in
        numbits)
            opts="-h -V --color --help --version encode decode arith round-scale table info size analyze cast diff completions man help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 1 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --color)
                    COMPREPLY=($(compgen -W "auto always never" -- "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__analyze)
            opts="-f -r -p -h --format --scale --zero-point --log2-scale --scale-rule --round --seed --saturate --ftz --daz --via --like --fail-on --from --tensor --big-endian --column --delimiter --decimal-comma --explain --table --plain --csv --json --fields --color --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --format)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                -f)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --scale)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --zero-point)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --log2-scale)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --scale-rule)
                    COMPREPLY=($(compgen -W "floor ceil even rceil all" -- "${cur}"))
                    return 0
                    ;;
                --round)
                    COMPREPLY=($(compgen -W "nearest-even nearest-away toward-zero up down odd stochastic all" -- "${cur}"))
                    return 0
                    ;;
                -r)
                    COMPREPLY=($(compgen -W "nearest-even nearest-away toward-zero up down odd stochastic all" -- "${cur}"))
                    return 0
                    ;;
                --seed)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --via)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --like)
                    COMPREPLY=($(compgen -W "ml_dtypes torch torchao onnx cuda cutlass popart megdnn paddle paddle-legacy all" -- "${cur}"))
                    return 0
                    ;;
                --fail-on)
                    COMPREPLY=($(compgen -W "invalid divide-by-zero overflow underflow inexact" -- "${cur}"))
                    return 0
                    ;;
                --from)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --tensor)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --column)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --delimiter)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --fields)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --color)
                    COMPREPLY=($(compgen -W "auto always never" -- "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__arith)
            opts="-f -r -i -p -h --format --scale --zero-point --log2-scale --scale-rule --op --bits --from --check --radix --round --seed --saturate --ftz --daz --via --like --fail-on --input --column --delimiter --decimal-comma --keep-going --explain --table --plain --csv --json --fields --color --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --format)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                -f)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --scale)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --zero-point)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --log2-scale)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --scale-rule)
                    COMPREPLY=($(compgen -W "floor ceil even rceil all" -- "${cur}"))
                    return 0
                    ;;
                --op)
                    COMPREPLY=($(compgen -W "add sub mul div neg fma sqrt rsqrt cbrt hypot abs copysign fdim fmax fmin fmod remainder nextafter ceil floor trunc round rint nearbyint ldexp logb ilogb lrint lround frexp modf exp exp2 expm1 log log2 log10 log1p pow sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh erf erfc tgamma lgamma eq ne lt le gt ge isnan isinf isfinite isnormal signbit sum dot" -- "${cur}"))
                    return 0
                    ;;
                --from)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --radix)
                    COMPREPLY=($(compgen -W "2 10 16" -- "${cur}"))
                    return 0
                    ;;
                --round)
                    COMPREPLY=($(compgen -W "nearest-even nearest-away toward-zero up down odd stochastic all" -- "${cur}"))
                    return 0
                    ;;
                -r)
                    COMPREPLY=($(compgen -W "nearest-even nearest-away toward-zero up down odd stochastic all" -- "${cur}"))
                    return 0
                    ;;
                --seed)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --via)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --like)
                    COMPREPLY=($(compgen -W "ml_dtypes torch torchao onnx cuda cutlass popart megdnn paddle paddle-legacy all" -- "${cur}"))
                    return 0
                    ;;
                --fail-on)
                    COMPREPLY=($(compgen -W "invalid divide-by-zero overflow underflow inexact" -- "${cur}"))
                    return 0
                    ;;
                --input)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -i)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --column)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --delimiter)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --fields)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --color)
                    COMPREPLY=($(compgen -W "auto always never" -- "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__cast)
            opts="-f -o -r -h --format --scale --zero-point --log2-scale --scale-rule --output --store --allow-overflow --force --round --seed --saturate --ftz --daz --via --like --fail-on --from --tensor --big-endian --column --delimiter --decimal-comma --color --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --format)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                -f)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --scale)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --zero-point)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --log2-scale)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --scale-rule)
                    COMPREPLY=($(compgen -W "floor ceil even rceil all" -- "${cur}"))
                    return 0
                    ;;
                --output)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -o)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --store)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --round)
                    COMPREPLY=($(compgen -W "nearest-even nearest-away toward-zero up down odd stochastic all" -- "${cur}"))
                    return 0
                    ;;
                -r)
                    COMPREPLY=($(compgen -W "nearest-even nearest-away toward-zero up down odd stochastic all" -- "${cur}"))
                    return 0
                    ;;
                --seed)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --via)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --like)
                    COMPREPLY=($(compgen -W "ml_dtypes torch torchao onnx cuda cutlass popart megdnn paddle paddle-legacy all" -- "${cur}"))
                    return 0
                    ;;
                --fail-on)
                    COMPREPLY=($(compgen -W "invalid divide-by-zero overflow underflow inexact" -- "${cur}"))
                    return 0
                    ;;
                --from)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --tensor)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --column)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --delimiter)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --color)
                    COMPREPLY=($(compgen -W "auto always never" -- "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__completions)
            opts="-h --color --help bash elvish fish powershell zsh"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --color)
                    COMPREPLY=($(compgen -W "auto always never" -- "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__decode)
            opts="-f -r -i -p -h --format --scale --zero-point --log2-scale --scale-rule --radix --packed --raw --high-first --big-endian --to --round --seed --saturate --ftz --daz --via --like --fail-on --input --column --delimiter --decimal-comma --keep-going --explain --table --plain --csv --json --fields --color --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --format)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                -f)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --scale)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --zero-point)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --log2-scale)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --scale-rule)
                    COMPREPLY=($(compgen -W "floor ceil even rceil all" -- "${cur}"))
                    return 0
                    ;;
                --radix)
                    COMPREPLY=($(compgen -W "2 10 16" -- "${cur}"))
                    return 0
                    ;;
                --to)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --round)
                    COMPREPLY=($(compgen -W "nearest-even nearest-away toward-zero up down odd stochastic all" -- "${cur}"))
                    return 0
                    ;;
                -r)
                    COMPREPLY=($(compgen -W "nearest-even nearest-away toward-zero up down odd stochastic all" -- "${cur}"))
                    return 0
                    ;;
                --seed)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --via)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --like)
                    COMPREPLY=($(compgen -W "ml_dtypes torch torchao onnx cuda cutlass popart megdnn paddle paddle-legacy all" -- "${cur}"))
                    return 0
                    ;;
                --fail-on)
                    COMPREPLY=($(compgen -W "invalid divide-by-zero overflow underflow inexact" -- "${cur}"))
                    return 0
                    ;;
                --input)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -i)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --column)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --delimiter)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --fields)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --color)
                    COMPREPLY=($(compgen -W "auto always never" -- "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__diff)
            opts="-f -r -p -h --format --scale --zero-point --log2-scale --scale-rule --max-ulp --bits --radix --round --seed --saturate --ftz --daz --via --like --fail-on --from --tensor --big-endian --column --delimiter --decimal-comma --explain --table --plain --csv --json --fields --color --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --format)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                -f)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --scale)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --zero-point)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --log2-scale)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --scale-rule)
                    COMPREPLY=($(compgen -W "floor ceil even rceil all" -- "${cur}"))
                    return 0
                    ;;
                --max-ulp)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --radix)
                    COMPREPLY=($(compgen -W "2 10 16" -- "${cur}"))
                    return 0
                    ;;
                --round)
                    COMPREPLY=($(compgen -W "nearest-even nearest-away toward-zero up down odd stochastic all" -- "${cur}"))
                    return 0
                    ;;
                -r)
                    COMPREPLY=($(compgen -W "nearest-even nearest-away toward-zero up down odd stochastic all" -- "${cur}"))
                    return 0
                    ;;
                --seed)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --via)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --like)
                    COMPREPLY=($(compgen -W "ml_dtypes torch torchao onnx cuda cutlass popart megdnn paddle paddle-legacy all" -- "${cur}"))
                    return 0
                    ;;
                --fail-on)
                    COMPREPLY=($(compgen -W "invalid divide-by-zero overflow underflow inexact" -- "${cur}"))
                    return 0
                    ;;
                --from)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --tensor)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --column)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --delimiter)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --fields)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --color)
                    COMPREPLY=($(compgen -W "auto always never" -- "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__encode)
            opts="-f -r -i -p -h --format --scale --zero-point --log2-scale --scale-rule --packed --raw --high-first --big-endian --check --radix --round --seed --saturate --ftz --daz --via --like --fail-on --input --column --delimiter --decimal-comma --keep-going --explain --table --plain --csv --json --fields --color --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --format)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                -f)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --scale)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --zero-point)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --log2-scale)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --scale-rule)
                    COMPREPLY=($(compgen -W "floor ceil even rceil all" -- "${cur}"))
                    return 0
                    ;;
                --radix)
                    COMPREPLY=($(compgen -W "2 10 16" -- "${cur}"))
                    return 0
                    ;;
                --round)
                    COMPREPLY=($(compgen -W "nearest-even nearest-away toward-zero up down odd stochastic all" -- "${cur}"))
                    return 0
                    ;;
                -r)
                    COMPREPLY=($(compgen -W "nearest-even nearest-away toward-zero up down odd stochastic all" -- "${cur}"))
                    return 0
                    ;;
                --seed)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --via)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --like)
                    COMPREPLY=($(compgen -W "ml_dtypes torch torchao onnx cuda cutlass popart megdnn paddle paddle-legacy all" -- "${cur}"))
                    return 0
                    ;;
                --fail-on)
                    COMPREPLY=($(compgen -W "invalid divide-by-zero overflow underflow inexact" -- "${cur}"))
                    return 0
                    ;;
                --input)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -i)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --column)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --delimiter)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --fields)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --color)
                    COMPREPLY=($(compgen -W "auto always never" -- "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__help)
            opts="encode decode arith round-scale table info size analyze cast diff completions man help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__help__subcmd__analyze)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__help__subcmd__arith)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__help__subcmd__cast)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__help__subcmd__completions)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__help__subcmd__decode)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__help__subcmd__diff)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__help__subcmd__encode)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__help__subcmd__help)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__help__subcmd__info)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__help__subcmd__man)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__help__subcmd__round__subcmd__scale)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__help__subcmd__size)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__help__subcmd__table)
            opts=""
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 3 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__info)
            opts="-f -p -h --format --scale --zero-point --log2-scale --scale-rule --explain --table --plain --csv --json --fields --color --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --format)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                -f)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --scale)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --zero-point)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --log2-scale)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --scale-rule)
                    COMPREPLY=($(compgen -W "floor ceil even rceil all" -- "${cur}"))
                    return 0
                    ;;
                --fields)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --color)
                    COMPREPLY=($(compgen -W "auto always never" -- "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__man)
            opts="-h --color --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --color)
                    COMPREPLY=($(compgen -W "auto always never" -- "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__round__subcmd__scale)
            opts="-r -f -i -p -h --round --from --for --scale-rule --like --fail-on --format --input --column --delimiter --decimal-comma --keep-going --explain --table --plain --csv --json --fields --color --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --round)
                    COMPREPLY=($(compgen -W "down up nearest all" -- "${cur}"))
                    return 0
                    ;;
                -r)
                    COMPREPLY=($(compgen -W "down up nearest all" -- "${cur}"))
                    return 0
                    ;;
                --from)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --for)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --scale-rule)
                    COMPREPLY=($(compgen -W "floor ceil even rceil all" -- "${cur}"))
                    return 0
                    ;;
                --like)
                    COMPREPLY=($(compgen -W "ml_dtypes torch torchao onnx cuda cutlass popart megdnn paddle paddle-legacy all" -- "${cur}"))
                    return 0
                    ;;
                --fail-on)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --format)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -f)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --input)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -i)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --column)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --delimiter)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --fields)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --color)
                    COMPREPLY=($(compgen -W "auto always never" -- "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__size)
            opts="-f -i -p -h --format --scale --zero-point --log2-scale --scale-rule --input --column --delimiter --decimal-comma --keep-going --explain --table --plain --csv --json --fields --color --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --format)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                -f)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --scale)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --zero-point)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --log2-scale)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --scale-rule)
                    COMPREPLY=($(compgen -W "floor ceil even rceil all" -- "${cur}"))
                    return 0
                    ;;
                --input)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                -i)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --column)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --delimiter)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --fields)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --color)
                    COMPREPLY=($(compgen -W "auto always never" -- "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
        numbits__subcmd__table)
            opts="-f -r -p -h --format --scale --zero-point --log2-scale --scale-rule --range --grid --op --keep-going --round --seed --saturate --ftz --daz --via --like --fail-on --explain --table --plain --csv --json --fields --color --help"
            if [[ ${cur} == -* || ${COMP_CWORD} -eq 2 ]] ; then
                COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
                return 0
            fi
            case "${prev}" in
                --format)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                -f)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --scale)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --zero-point)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --log2-scale)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --scale-rule)
                    COMPREPLY=($(compgen -W "floor ceil even rceil all" -- "${cur}"))
                    return 0
                    ;;
                --range)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --op)
                    COMPREPLY=($(compgen -W "add sub mul div neg fma sqrt rsqrt cbrt hypot abs copysign fdim fmax fmin fmod remainder nextafter ceil floor trunc round rint nearbyint ldexp logb ilogb lrint lround frexp modf exp exp2 expm1 log log2 log10 log1p pow sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh erf erfc tgamma lgamma eq ne lt le gt ge isnan isinf isfinite isnormal signbit sum dot" -- "${cur}"))
                    return 0
                    ;;
                --round)
                    COMPREPLY=($(compgen -W "nearest-even nearest-away toward-zero up down odd stochastic all" -- "${cur}"))
                    return 0
                    ;;
                -r)
                    COMPREPLY=($(compgen -W "nearest-even nearest-away toward-zero up down odd stochastic all" -- "${cur}"))
                    return 0
                    ;;
                --seed)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --via)
                    COMPREPLY=($(compgen -W "f128 f80 f64 f32 tf32 bf16 f16 e5m2 e4m3fn e4m3ieee e3m4 e4m3fnuz e5m2fnuz e4m3b11fnuz e8m0 ue5m3 ue4m3 e3m2 e2m3 e2m1 int64 uint64 int32 uint32 int16 uint16 int8 uint8 int4 uint4 intb4 int2 uint2 intb2 int1 uint1 intb1 mxfp8_e4m3 mxfp8_e5m2 mxfp6_e2m3 mxfp6_e3m2 mxfp4 mxint8 nvfp4 mxfp8 e4m3 fp8 fp6" -- "${cur}"))
                    return 0
                    ;;
                --like)
                    COMPREPLY=($(compgen -W "ml_dtypes torch torchao onnx cuda cutlass popart megdnn paddle paddle-legacy all" -- "${cur}"))
                    return 0
                    ;;
                --fail-on)
                    COMPREPLY=($(compgen -W "invalid divide-by-zero overflow underflow inexact" -- "${cur}"))
                    return 0
                    ;;
                --fields)
                    COMPREPLY=($(compgen -f "${cur}"))
                    return 0
                    ;;
                --color)
                    COMPREPLY=($(compgen -W "auto always never" -- "${cur}"))
                    return 0
                    ;;
                *)
                    COMPREPLY=()
                    ;;
            esac
            COMPREPLY=( $(compgen -W "${opts}" -- "${cur}") )
            return 0
            ;;
    esac
}

if [[ "${BASH_VERSINFO[0]}" -eq 4 && "${BASH_VERSINFO[1]}" -ge 4 || "${BASH_VERSINFO[0]}" -gt 4 ]]; then
    complete -F _numbits -o nosort -o bashdefault -o default numbits
else
    complete -F _numbits -o bashdefault -o default numbits
fi
