
using namespace System.Management.Automation
using namespace System.Management.Automation.Language

Register-ArgumentCompleter -Native -CommandName 'numbits' -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)

    $commandElements = $commandAst.CommandElements
    $command = @(
        'numbits'
        for ($i = 1; $i -lt $commandElements.Count; $i++) {
            $element = $commandElements[$i]
            if ($element -isnot [StringConstantExpressionAst] -or
                $element.StringConstantType -ne [StringConstantType]::BareWord -or
                $element.Value.StartsWith('-') -or
                $element.Value -eq $wordToComplete) {
                break
        }
        $element.Value
    }) -join ';'

    $completions = @(switch ($command) {
        'numbits' {
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; auto is on a terminal, unless NO_COLOR is set')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('encode', 'encode', [CompletionResultType]::ParameterValue, 'What does this number become?')
            [CompletionResult]::new('decode', 'decode', [CompletionResultType]::ParameterValue, 'What do these bits mean?')
            [CompletionResult]::new('arith', 'arith', [CompletionResultType]::ParameterValue, 'What does this calculation give, and where is precision lost?')
            [CompletionResult]::new('round-scale', 'round-scale', [CompletionResultType]::ParameterValue, 'Which power of two does this scale become? Which scale fits this amax?')
            [CompletionResult]::new('table', 'table', [CompletionResultType]::ParameterValue, 'Which values does this format have?')
            [CompletionResult]::new('info', 'info', [CompletionResultType]::ParameterValue, 'The layout, limits, special cases and other names of a format')
            [CompletionResult]::new('size', 'size', [CompletionResultType]::ParameterValue, 'How many bytes do this many elements take?')
            [CompletionResult]::new('analyze', 'analyze', [CompletionResultType]::ParameterValue, 'Will these tensors survive a cast, and which format suits them?')
            [CompletionResult]::new('cast', 'cast', [CompletionResultType]::ParameterValue, 'The tensors, converted')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'How many representable steps apart are two values, or two tensor files?')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'The completion script for a shell')
            [CompletionResult]::new('man', 'man', [CompletionResultType]::ParameterValue, 'Write the manual pages to a folder')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'numbits;encode' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'A format, or a comma list: bf16, e4m3fn, int8:scale=0.1, mxfp4. `numbits table` lists them')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A format, or a comma list: bf16, e4m3fn, int8:scale=0.1, mxfp4. `numbits table` lists them')
            [CompletionResult]::new('--scale', '--scale', [CompletionResultType]::ParameterName, 'The value is this times the stored one: 0.1, 1/3584, 2^-3; for tensors also auto')
            [CompletionResult]::new('--zero-point', '--zero-point', [CompletionResultType]::ParameterName, 'The stored integer that stands for zero')
            [CompletionResult]::new('--log2-scale', '--log2-scale', [CompletionResultType]::ParameterName, 'A scale of 2^N for an 8-bit float, with N from -32 to 31, as Graphcore has it')
            [CompletionResult]::new('--scale-rule', '--scale-rule', [CompletionResultType]::ParameterName, 'How an MX block picks its scale: floor (default), ceil, even, rceil; a list, or all')
            [CompletionResult]::new('--radix', '--radix', [CompletionResultType]::ParameterName, 'With --check: how to read bits that have no prefix')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'nearest-even (default), nearest-away, toward-zero, up, down, odd, stochastic; a list, or all')
            [CompletionResult]::new('--round', '--round', [CompletionResultType]::ParameterName, 'nearest-even (default), nearest-away, toward-zero, up, down, odd, stochastic; a list, or all')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'The seed for stochastic rounding [default: 0]')
            [CompletionResult]::new('--via', '--via', [CompletionResultType]::ParameterName, 'Round to this format first, to nearest even, which reproduces double rounding')
            [CompletionResult]::new('--like', '--like', [CompletionResultType]::ParameterName, 'Do what a library does: ml_dtypes, torch, torchao, onnx, cuda, cutlass, popart, megdnn, paddle, paddle-legacy; a list, or all')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'Exit with 1 if a result raises invalid, divide-by-zero, overflow, underflow or inexact; a list')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Read values from this file, not from standard input')
            [CompletionResult]::new('--input', '--input', [CompletionResultType]::ParameterName, 'Read values from this file, not from standard input')
            [CompletionResult]::new('--column', '--column', [CompletionResultType]::ParameterName, 'Take one column of a CSV or TSV file, by its name or its number from 1')
            [CompletionResult]::new('--delimiter', '--delimiter', [CompletionResultType]::ParameterName, 'The character between cells or values, such as , or | or tab')
            [CompletionResult]::new('--fields', '--fields', [CompletionResultType]::ParameterName, 'The fields to show, such as bits,value,flags. `--fields help` lists them')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; auto is on a terminal, unless NO_COLOR is set')
            [CompletionResult]::new('--packed', '--packed', [CompletionResultType]::ParameterName, 'For 1-, 2- and 4-bit formats: one byte a line, with the first value in the low bits')
            [CompletionResult]::new('--raw', '--raw', [CompletionResultType]::ParameterName, 'Write the codes as binary data')
            [CompletionResult]::new('--high-first', '--high-first', [CompletionResultType]::ParameterName, 'With --packed or --raw: the first value goes in a byte''s high bits')
            [CompletionResult]::new('--big-endian', '--big-endian', [CompletionResultType]::ParameterName, 'With --raw: the high byte comes first')
            [CompletionResult]::new('--check', '--check', [CompletionResultType]::ParameterName, 'Each line is a value and the bits that something else gave: say which rule explains them')
            [CompletionResult]::new('--saturate', '--saturate', [CompletionResultType]::ParameterName, 'Overflow and infinities become the largest finite value')
            [CompletionResult]::new('--ftz', '--ftz', [CompletionResultType]::ParameterName, 'A subnormal result becomes zero')
            [CompletionResult]::new('--daz', '--daz', [CompletionResultType]::ParameterName, 'A subnormal operand of arithmetic counts as zero')
            [CompletionResult]::new('--decimal-comma', '--decimal-comma', [CompletionResultType]::ParameterName, 'Numbers are written 1,5 for one and a half')
            [CompletionResult]::new('--keep-going', '--keep-going', [CompletionResultType]::ParameterName, 'Report each bad value and go on; exit with 2 at the end')
            [CompletionResult]::new('--explain', '--explain', [CompletionResultType]::ParameterName, 'The full picture of each result')
            [CompletionResult]::new('--table', '--table', [CompletionResultType]::ParameterName, 'A table, one row a result')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'One line a value, with no header')
            [CompletionResult]::new('--plain', '--plain', [CompletionResultType]::ParameterName, 'One line a value, with no header')
            [CompletionResult]::new('--csv', '--csv', [CompletionResultType]::ParameterName, 'A header, then one row a result')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'One JSON object a result, with every field')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'numbits;decode' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'A format, or a comma list: bf16, e4m3fn, int8:scale=0.1, mxfp4. `numbits table` lists them')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A format, or a comma list: bf16, e4m3fn, int8:scale=0.1, mxfp4. `numbits table` lists them')
            [CompletionResult]::new('--scale', '--scale', [CompletionResultType]::ParameterName, 'The value is this times the stored one: 0.1, 1/3584, 2^-3; for tensors also auto')
            [CompletionResult]::new('--zero-point', '--zero-point', [CompletionResultType]::ParameterName, 'The stored integer that stands for zero')
            [CompletionResult]::new('--log2-scale', '--log2-scale', [CompletionResultType]::ParameterName, 'A scale of 2^N for an 8-bit float, with N from -32 to 31, as Graphcore has it')
            [CompletionResult]::new('--scale-rule', '--scale-rule', [CompletionResultType]::ParameterName, 'How an MX block picks its scale: floor (default), ceil, even, rceil; a list, or all')
            [CompletionResult]::new('--radix', '--radix', [CompletionResultType]::ParameterName, 'How to read digits that have no prefix')
            [CompletionResult]::new('--to', '--to', [CompletionResultType]::ParameterName, 'Convert each value to this format; the rounding options apply to that')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'nearest-even (default), nearest-away, toward-zero, up, down, odd, stochastic; a list, or all')
            [CompletionResult]::new('--round', '--round', [CompletionResultType]::ParameterName, 'nearest-even (default), nearest-away, toward-zero, up, down, odd, stochastic; a list, or all')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'The seed for stochastic rounding [default: 0]')
            [CompletionResult]::new('--via', '--via', [CompletionResultType]::ParameterName, 'Round to this format first, to nearest even, which reproduces double rounding')
            [CompletionResult]::new('--like', '--like', [CompletionResultType]::ParameterName, 'Do what a library does: ml_dtypes, torch, torchao, onnx, cuda, cutlass, popart, megdnn, paddle, paddle-legacy; a list, or all')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'Exit with 1 if a result raises invalid, divide-by-zero, overflow, underflow or inexact; a list')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Read values from this file, not from standard input')
            [CompletionResult]::new('--input', '--input', [CompletionResultType]::ParameterName, 'Read values from this file, not from standard input')
            [CompletionResult]::new('--column', '--column', [CompletionResultType]::ParameterName, 'Take one column of a CSV or TSV file, by its name or its number from 1')
            [CompletionResult]::new('--delimiter', '--delimiter', [CompletionResultType]::ParameterName, 'The character between cells or values, such as , or | or tab')
            [CompletionResult]::new('--fields', '--fields', [CompletionResultType]::ParameterName, 'The fields to show, such as bits,value,flags. `--fields help` lists them')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; auto is on a terminal, unless NO_COLOR is set')
            [CompletionResult]::new('--packed', '--packed', [CompletionResultType]::ParameterName, 'Split each word into lanes, lowest first')
            [CompletionResult]::new('--raw', '--raw', [CompletionResultType]::ParameterName, 'Read binary data')
            [CompletionResult]::new('--high-first', '--high-first', [CompletionResultType]::ParameterName, 'With --packed or --raw: the highest lane comes first')
            [CompletionResult]::new('--big-endian', '--big-endian', [CompletionResultType]::ParameterName, 'With --raw: the high byte comes first')
            [CompletionResult]::new('--saturate', '--saturate', [CompletionResultType]::ParameterName, 'Overflow and infinities become the largest finite value')
            [CompletionResult]::new('--ftz', '--ftz', [CompletionResultType]::ParameterName, 'A subnormal result becomes zero')
            [CompletionResult]::new('--daz', '--daz', [CompletionResultType]::ParameterName, 'A subnormal operand of arithmetic counts as zero')
            [CompletionResult]::new('--decimal-comma', '--decimal-comma', [CompletionResultType]::ParameterName, 'Numbers are written 1,5 for one and a half')
            [CompletionResult]::new('--keep-going', '--keep-going', [CompletionResultType]::ParameterName, 'Report each bad value and go on; exit with 2 at the end')
            [CompletionResult]::new('--explain', '--explain', [CompletionResultType]::ParameterName, 'The full picture of each result')
            [CompletionResult]::new('--table', '--table', [CompletionResultType]::ParameterName, 'A table, one row a result')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'One line a value, with no header')
            [CompletionResult]::new('--plain', '--plain', [CompletionResultType]::ParameterName, 'One line a value, with no header')
            [CompletionResult]::new('--csv', '--csv', [CompletionResultType]::ParameterName, 'A header, then one row a result')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'One JSON object a result, with every field')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'numbits;arith' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'A format, or a comma list: bf16, e4m3fn, int8:scale=0.1, mxfp4. `numbits table` lists them')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A format, or a comma list: bf16, e4m3fn, int8:scale=0.1, mxfp4. `numbits table` lists them')
            [CompletionResult]::new('--scale', '--scale', [CompletionResultType]::ParameterName, 'The value is this times the stored one: 0.1, 1/3584, 2^-3; for tensors also auto')
            [CompletionResult]::new('--zero-point', '--zero-point', [CompletionResultType]::ParameterName, 'The stored integer that stands for zero')
            [CompletionResult]::new('--log2-scale', '--log2-scale', [CompletionResultType]::ParameterName, 'A scale of 2^N for an 8-bit float, with N from -32 to 31, as Graphcore has it')
            [CompletionResult]::new('--scale-rule', '--scale-rule', [CompletionResultType]::ParameterName, 'How an MX block picks its scale: floor (default), ceil, even, rceil; a list, or all')
            [CompletionResult]::new('--op', '--op', [CompletionResultType]::ParameterName, 'Read rows of operands for add, sub, mul, div or a function; sum and dot accumulate over the rows')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'The operands of --op are in this format, not the working one')
            [CompletionResult]::new('--radix', '--radix', [CompletionResultType]::ParameterName, 'How to read bit patterns that have no prefix')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'nearest-even (default), nearest-away, toward-zero, up, down, odd, stochastic; a list, or all')
            [CompletionResult]::new('--round', '--round', [CompletionResultType]::ParameterName, 'nearest-even (default), nearest-away, toward-zero, up, down, odd, stochastic; a list, or all')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'The seed for stochastic rounding [default: 0]')
            [CompletionResult]::new('--via', '--via', [CompletionResultType]::ParameterName, 'Round to this format first, to nearest even, which reproduces double rounding')
            [CompletionResult]::new('--like', '--like', [CompletionResultType]::ParameterName, 'Do what a library does: ml_dtypes, torch, torchao, onnx, cuda, cutlass, popart, megdnn, paddle, paddle-legacy; a list, or all')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'Exit with 1 if a result raises invalid, divide-by-zero, overflow, underflow or inexact; a list')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Read values from this file, not from standard input')
            [CompletionResult]::new('--input', '--input', [CompletionResultType]::ParameterName, 'Read values from this file, not from standard input')
            [CompletionResult]::new('--column', '--column', [CompletionResultType]::ParameterName, 'Take one column of a CSV or TSV file, by its name or its number from 1')
            [CompletionResult]::new('--delimiter', '--delimiter', [CompletionResultType]::ParameterName, 'The character between cells or values, such as , or | or tab')
            [CompletionResult]::new('--fields', '--fields', [CompletionResultType]::ParameterName, 'The fields to show, such as bits,value,flags. `--fields help` lists them')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; auto is on a terminal, unless NO_COLOR is set')
            [CompletionResult]::new('--bits', '--bits', [CompletionResultType]::ParameterName, 'Operands such as 0x3c00 are bit patterns, and the plain view prints bits')
            [CompletionResult]::new('--check', '--check', [CompletionResultType]::ParameterName, 'Each row of --op ends with the bits that something else gave: say which rule explains them')
            [CompletionResult]::new('--saturate', '--saturate', [CompletionResultType]::ParameterName, 'Overflow and infinities become the largest finite value')
            [CompletionResult]::new('--ftz', '--ftz', [CompletionResultType]::ParameterName, 'A subnormal result becomes zero')
            [CompletionResult]::new('--daz', '--daz', [CompletionResultType]::ParameterName, 'A subnormal operand of arithmetic counts as zero')
            [CompletionResult]::new('--decimal-comma', '--decimal-comma', [CompletionResultType]::ParameterName, 'Numbers are written 1,5 for one and a half')
            [CompletionResult]::new('--keep-going', '--keep-going', [CompletionResultType]::ParameterName, 'Report each bad value and go on; exit with 2 at the end')
            [CompletionResult]::new('--explain', '--explain', [CompletionResultType]::ParameterName, 'The full picture of each result')
            [CompletionResult]::new('--table', '--table', [CompletionResultType]::ParameterName, 'A table, one row a result')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'One line a value, with no header')
            [CompletionResult]::new('--plain', '--plain', [CompletionResultType]::ParameterName, 'One line a value, with no header')
            [CompletionResult]::new('--csv', '--csv', [CompletionResultType]::ParameterName, 'A header, then one row a result')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'One JSON object a result, with every field')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'numbits;round-scale' {
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'down (default), up or nearest; a list, or all')
            [CompletionResult]::new('--round', '--round', [CompletionResultType]::ParameterName, 'down (default), up or nearest; a list, or all')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'The float format that the input is read as')
            [CompletionResult]::new('--for', '--for', [CompletionResultType]::ParameterName, 'The values are amaxes: give the power-of-two scale to use with these formats')
            [CompletionResult]::new('--scale-rule', '--scale-rule', [CompletionResultType]::ParameterName, 'With an MX format: floor (default), ceil, even, rceil; a list, or all')
            [CompletionResult]::new('--like', '--like', [CompletionResultType]::ParameterName, 'Do what torchao does, in f32')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'Exit with 1 if a result raises one of these flags, such as inexact')
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'f')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'format')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Read values from this file, not from standard input')
            [CompletionResult]::new('--input', '--input', [CompletionResultType]::ParameterName, 'Read values from this file, not from standard input')
            [CompletionResult]::new('--column', '--column', [CompletionResultType]::ParameterName, 'Take one column of a CSV or TSV file, by its name or its number from 1')
            [CompletionResult]::new('--delimiter', '--delimiter', [CompletionResultType]::ParameterName, 'The character between cells or values, such as , or | or tab')
            [CompletionResult]::new('--fields', '--fields', [CompletionResultType]::ParameterName, 'The fields to show, such as bits,value,flags. `--fields help` lists them')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; auto is on a terminal, unless NO_COLOR is set')
            [CompletionResult]::new('--decimal-comma', '--decimal-comma', [CompletionResultType]::ParameterName, 'Numbers are written 1,5 for one and a half')
            [CompletionResult]::new('--keep-going', '--keep-going', [CompletionResultType]::ParameterName, 'Report each bad value and go on; exit with 2 at the end')
            [CompletionResult]::new('--explain', '--explain', [CompletionResultType]::ParameterName, 'The full picture of each result')
            [CompletionResult]::new('--table', '--table', [CompletionResultType]::ParameterName, 'A table, one row a result')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'One line a value, with no header')
            [CompletionResult]::new('--plain', '--plain', [CompletionResultType]::ParameterName, 'One line a value, with no header')
            [CompletionResult]::new('--csv', '--csv', [CompletionResultType]::ParameterName, 'A header, then one row a result')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'One JSON object a result, with every field')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'numbits;table' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'A format, or a comma list: bf16, e4m3fn, int8:scale=0.1, mxfp4. `numbits table` lists them')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A format, or a comma list: bf16, e4m3fn, int8:scale=0.1, mxfp4. `numbits table` lists them')
            [CompletionResult]::new('--scale', '--scale', [CompletionResultType]::ParameterName, 'The value is this times the stored one: 0.1, 1/3584, 2^-3; for tensors also auto')
            [CompletionResult]::new('--zero-point', '--zero-point', [CompletionResultType]::ParameterName, 'The stored integer that stands for zero')
            [CompletionResult]::new('--log2-scale', '--log2-scale', [CompletionResultType]::ParameterName, 'A scale of 2^N for an 8-bit float, with N from -32 to 31, as Graphcore has it')
            [CompletionResult]::new('--scale-rule', '--scale-rule', [CompletionResultType]::ParameterName, 'How an MX block picks its scale: floor (default), ceil, even, rceil; a list, or all')
            [CompletionResult]::new('--range', '--range', [CompletionResultType]::ParameterName, 'Only the values in this closed interval')
            [CompletionResult]::new('--op', '--op', [CompletionResultType]::ParameterName, 'The result of this operation for every operand or pair, as golden vectors')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'nearest-even (default), nearest-away, toward-zero, up, down, odd, stochastic; a list, or all')
            [CompletionResult]::new('--round', '--round', [CompletionResultType]::ParameterName, 'nearest-even (default), nearest-away, toward-zero, up, down, odd, stochastic; a list, or all')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'The seed for stochastic rounding [default: 0]')
            [CompletionResult]::new('--via', '--via', [CompletionResultType]::ParameterName, 'Round to this format first, to nearest even, which reproduces double rounding')
            [CompletionResult]::new('--like', '--like', [CompletionResultType]::ParameterName, 'Do what a library does: ml_dtypes, torch, torchao, onnx, cuda, cutlass, popart, megdnn, paddle, paddle-legacy; a list, or all')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'Exit with 1 if a result raises invalid, divide-by-zero, overflow, underflow or inexact; a list')
            [CompletionResult]::new('--fields', '--fields', [CompletionResultType]::ParameterName, 'The fields to show, such as bits,value,flags. `--fields help` lists them')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; auto is on a terminal, unless NO_COLOR is set')
            [CompletionResult]::new('--grid', '--grid', [CompletionResultType]::ParameterName, 'Draw a format of up to 8 bits as a square')
            [CompletionResult]::new('--keep-going', '--keep-going', [CompletionResultType]::ParameterName, 'With --op: report and leave out the rows that have no result, as 0 / 0 in fp4; exit with 2 at the end')
            [CompletionResult]::new('--saturate', '--saturate', [CompletionResultType]::ParameterName, 'Overflow and infinities become the largest finite value')
            [CompletionResult]::new('--ftz', '--ftz', [CompletionResultType]::ParameterName, 'A subnormal result becomes zero')
            [CompletionResult]::new('--daz', '--daz', [CompletionResultType]::ParameterName, 'A subnormal operand of arithmetic counts as zero')
            [CompletionResult]::new('--explain', '--explain', [CompletionResultType]::ParameterName, 'The full picture of each result')
            [CompletionResult]::new('--table', '--table', [CompletionResultType]::ParameterName, 'A table, one row a result')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'One line a value, with no header')
            [CompletionResult]::new('--plain', '--plain', [CompletionResultType]::ParameterName, 'One line a value, with no header')
            [CompletionResult]::new('--csv', '--csv', [CompletionResultType]::ParameterName, 'A header, then one row a result')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'One JSON object a result, with every field')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'numbits;info' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'A format, or a comma list: bf16, e4m3fn, int8:scale=0.1, mxfp4. `numbits table` lists them')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A format, or a comma list: bf16, e4m3fn, int8:scale=0.1, mxfp4. `numbits table` lists them')
            [CompletionResult]::new('--scale', '--scale', [CompletionResultType]::ParameterName, 'The value is this times the stored one: 0.1, 1/3584, 2^-3; for tensors also auto')
            [CompletionResult]::new('--zero-point', '--zero-point', [CompletionResultType]::ParameterName, 'The stored integer that stands for zero')
            [CompletionResult]::new('--log2-scale', '--log2-scale', [CompletionResultType]::ParameterName, 'A scale of 2^N for an 8-bit float, with N from -32 to 31, as Graphcore has it')
            [CompletionResult]::new('--scale-rule', '--scale-rule', [CompletionResultType]::ParameterName, 'How an MX block picks its scale: floor (default), ceil, even, rceil; a list, or all')
            [CompletionResult]::new('--fields', '--fields', [CompletionResultType]::ParameterName, 'The fields to show, such as bits,value,flags. `--fields help` lists them')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; auto is on a terminal, unless NO_COLOR is set')
            [CompletionResult]::new('--explain', '--explain', [CompletionResultType]::ParameterName, 'The full picture of each result')
            [CompletionResult]::new('--table', '--table', [CompletionResultType]::ParameterName, 'A table, one row a result')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'One line a value, with no header')
            [CompletionResult]::new('--plain', '--plain', [CompletionResultType]::ParameterName, 'One line a value, with no header')
            [CompletionResult]::new('--csv', '--csv', [CompletionResultType]::ParameterName, 'A header, then one row a result')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'One JSON object a result, with every field')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'numbits;size' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'A format, or a comma list: bf16, e4m3fn, int8:scale=0.1, mxfp4. `numbits table` lists them')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A format, or a comma list: bf16, e4m3fn, int8:scale=0.1, mxfp4. `numbits table` lists them')
            [CompletionResult]::new('--scale', '--scale', [CompletionResultType]::ParameterName, 'The value is this times the stored one: 0.1, 1/3584, 2^-3; for tensors also auto')
            [CompletionResult]::new('--zero-point', '--zero-point', [CompletionResultType]::ParameterName, 'The stored integer that stands for zero')
            [CompletionResult]::new('--log2-scale', '--log2-scale', [CompletionResultType]::ParameterName, 'A scale of 2^N for an 8-bit float, with N from -32 to 31, as Graphcore has it')
            [CompletionResult]::new('--scale-rule', '--scale-rule', [CompletionResultType]::ParameterName, 'How an MX block picks its scale: floor (default), ceil, even, rceil; a list, or all')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Read values from this file, not from standard input')
            [CompletionResult]::new('--input', '--input', [CompletionResultType]::ParameterName, 'Read values from this file, not from standard input')
            [CompletionResult]::new('--column', '--column', [CompletionResultType]::ParameterName, 'Take one column of a CSV or TSV file, by its name or its number from 1')
            [CompletionResult]::new('--delimiter', '--delimiter', [CompletionResultType]::ParameterName, 'The character between cells or values, such as , or | or tab')
            [CompletionResult]::new('--fields', '--fields', [CompletionResultType]::ParameterName, 'The fields to show, such as bits,value,flags. `--fields help` lists them')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; auto is on a terminal, unless NO_COLOR is set')
            [CompletionResult]::new('--decimal-comma', '--decimal-comma', [CompletionResultType]::ParameterName, 'Numbers are written 1,5 for one and a half')
            [CompletionResult]::new('--keep-going', '--keep-going', [CompletionResultType]::ParameterName, 'Report each bad value and go on; exit with 2 at the end')
            [CompletionResult]::new('--explain', '--explain', [CompletionResultType]::ParameterName, 'The full picture of each result')
            [CompletionResult]::new('--table', '--table', [CompletionResultType]::ParameterName, 'A table, one row a result')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'One line a value, with no header')
            [CompletionResult]::new('--plain', '--plain', [CompletionResultType]::ParameterName, 'One line a value, with no header')
            [CompletionResult]::new('--csv', '--csv', [CompletionResultType]::ParameterName, 'A header, then one row a result')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'One JSON object a result, with every field')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'numbits;analyze' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'A format, or a comma list: bf16, e4m3fn, int8:scale=0.1, mxfp4. `numbits table` lists them')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A format, or a comma list: bf16, e4m3fn, int8:scale=0.1, mxfp4. `numbits table` lists them')
            [CompletionResult]::new('--scale', '--scale', [CompletionResultType]::ParameterName, 'The value is this times the stored one: 0.1, 1/3584, 2^-3; for tensors also auto')
            [CompletionResult]::new('--zero-point', '--zero-point', [CompletionResultType]::ParameterName, 'The stored integer that stands for zero')
            [CompletionResult]::new('--log2-scale', '--log2-scale', [CompletionResultType]::ParameterName, 'A scale of 2^N for an 8-bit float, with N from -32 to 31, as Graphcore has it')
            [CompletionResult]::new('--scale-rule', '--scale-rule', [CompletionResultType]::ParameterName, 'How an MX block picks its scale: floor (default), ceil, even, rceil; a list, or all')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'nearest-even (default), nearest-away, toward-zero, up, down, odd, stochastic; a list, or all')
            [CompletionResult]::new('--round', '--round', [CompletionResultType]::ParameterName, 'nearest-even (default), nearest-away, toward-zero, up, down, odd, stochastic; a list, or all')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'The seed for stochastic rounding [default: 0]')
            [CompletionResult]::new('--via', '--via', [CompletionResultType]::ParameterName, 'Round to this format first, to nearest even, which reproduces double rounding')
            [CompletionResult]::new('--like', '--like', [CompletionResultType]::ParameterName, 'Do what a library does: ml_dtypes, torch, torchao, onnx, cuda, cutlass, popart, megdnn, paddle, paddle-legacy; a list, or all')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'Exit with 1 if a result raises invalid, divide-by-zero, overflow, underflow or inexact; a list')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'The format of a raw file, of an array that records none, or of the bits in integer tensors')
            [CompletionResult]::new('--tensor', '--tensor', [CompletionResultType]::ParameterName, 'Only the tensors whose names match, such as ''*.attn.*''; may be repeated')
            [CompletionResult]::new('--column', '--column', [CompletionResultType]::ParameterName, 'Take one column of a CSV or TSV file, by its name or its number from 1')
            [CompletionResult]::new('--delimiter', '--delimiter', [CompletionResultType]::ParameterName, 'The character between cells or values, such as , or | or tab')
            [CompletionResult]::new('--fields', '--fields', [CompletionResultType]::ParameterName, 'The fields to show, such as bits,value,flags. `--fields help` lists them')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; auto is on a terminal, unless NO_COLOR is set')
            [CompletionResult]::new('--saturate', '--saturate', [CompletionResultType]::ParameterName, 'Overflow and infinities become the largest finite value')
            [CompletionResult]::new('--ftz', '--ftz', [CompletionResultType]::ParameterName, 'A subnormal result becomes zero')
            [CompletionResult]::new('--daz', '--daz', [CompletionResultType]::ParameterName, 'A subnormal operand of arithmetic counts as zero')
            [CompletionResult]::new('--big-endian', '--big-endian', [CompletionResultType]::ParameterName, 'A raw file is big-endian')
            [CompletionResult]::new('--decimal-comma', '--decimal-comma', [CompletionResultType]::ParameterName, 'Numbers are written 1,5 for one and a half')
            [CompletionResult]::new('--explain', '--explain', [CompletionResultType]::ParameterName, 'The full picture of each result')
            [CompletionResult]::new('--table', '--table', [CompletionResultType]::ParameterName, 'A table, one row a result')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'One line a value, with no header')
            [CompletionResult]::new('--plain', '--plain', [CompletionResultType]::ParameterName, 'One line a value, with no header')
            [CompletionResult]::new('--csv', '--csv', [CompletionResultType]::ParameterName, 'A header, then one row a result')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'One JSON object a result, with every field')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'numbits;cast' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'A format, or a comma list: bf16, e4m3fn, int8:scale=0.1, mxfp4. `numbits table` lists them')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A format, or a comma list: bf16, e4m3fn, int8:scale=0.1, mxfp4. `numbits table` lists them')
            [CompletionResult]::new('--scale', '--scale', [CompletionResultType]::ParameterName, 'The value is this times the stored one: 0.1, 1/3584, 2^-3; for tensors also auto')
            [CompletionResult]::new('--zero-point', '--zero-point', [CompletionResultType]::ParameterName, 'The stored integer that stands for zero')
            [CompletionResult]::new('--log2-scale', '--log2-scale', [CompletionResultType]::ParameterName, 'A scale of 2^N for an 8-bit float, with N from -32 to 31, as Graphcore has it')
            [CompletionResult]::new('--scale-rule', '--scale-rule', [CompletionResultType]::ParameterName, 'How an MX block picks its scale: floor (default), ceil, even, rceil; a list, or all')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The file to write: .safetensors, .npy, .npz, .bin or .txt')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The file to write: .safetensors, .npy, .npz, .bin or .txt')
            [CompletionResult]::new('--store', '--store', [CompletionResultType]::ParameterName, 'Write the rounded values in this wider format, as block and scaled formats need')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'nearest-even (default), nearest-away, toward-zero, up, down, odd, stochastic; a list, or all')
            [CompletionResult]::new('--round', '--round', [CompletionResultType]::ParameterName, 'nearest-even (default), nearest-away, toward-zero, up, down, odd, stochastic; a list, or all')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'The seed for stochastic rounding [default: 0]')
            [CompletionResult]::new('--via', '--via', [CompletionResultType]::ParameterName, 'Round to this format first, to nearest even, which reproduces double rounding')
            [CompletionResult]::new('--like', '--like', [CompletionResultType]::ParameterName, 'Do what a library does: ml_dtypes, torch, torchao, onnx, cuda, cutlass, popart, megdnn, paddle, paddle-legacy; a list, or all')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'Exit with 1 if a result raises invalid, divide-by-zero, overflow, underflow or inexact; a list')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'The format of a raw file, of an array that records none, or of the bits in integer tensors')
            [CompletionResult]::new('--tensor', '--tensor', [CompletionResultType]::ParameterName, 'Only the tensors whose names match, such as ''*.attn.*''; may be repeated')
            [CompletionResult]::new('--column', '--column', [CompletionResultType]::ParameterName, 'Take one column of a CSV or TSV file, by its name or its number from 1')
            [CompletionResult]::new('--delimiter', '--delimiter', [CompletionResultType]::ParameterName, 'The character between cells or values, such as , or | or tab')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; auto is on a terminal, unless NO_COLOR is set')
            [CompletionResult]::new('--allow-overflow', '--allow-overflow', [CompletionResultType]::ParameterName, 'Let finite values become infinities or NaNs')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace OUT if it exists')
            [CompletionResult]::new('--saturate', '--saturate', [CompletionResultType]::ParameterName, 'Overflow and infinities become the largest finite value')
            [CompletionResult]::new('--ftz', '--ftz', [CompletionResultType]::ParameterName, 'A subnormal result becomes zero')
            [CompletionResult]::new('--daz', '--daz', [CompletionResultType]::ParameterName, 'A subnormal operand of arithmetic counts as zero')
            [CompletionResult]::new('--big-endian', '--big-endian', [CompletionResultType]::ParameterName, 'A raw file is big-endian')
            [CompletionResult]::new('--decimal-comma', '--decimal-comma', [CompletionResultType]::ParameterName, 'Numbers are written 1,5 for one and a half')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'numbits;diff' {
            [CompletionResult]::new('-f', '-f', [CompletionResultType]::ParameterName, 'A format, or a comma list: bf16, e4m3fn, int8:scale=0.1, mxfp4. `numbits table` lists them')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'A format, or a comma list: bf16, e4m3fn, int8:scale=0.1, mxfp4. `numbits table` lists them')
            [CompletionResult]::new('--scale', '--scale', [CompletionResultType]::ParameterName, 'The value is this times the stored one: 0.1, 1/3584, 2^-3; for tensors also auto')
            [CompletionResult]::new('--zero-point', '--zero-point', [CompletionResultType]::ParameterName, 'The stored integer that stands for zero')
            [CompletionResult]::new('--log2-scale', '--log2-scale', [CompletionResultType]::ParameterName, 'A scale of 2^N for an 8-bit float, with N from -32 to 31, as Graphcore has it')
            [CompletionResult]::new('--scale-rule', '--scale-rule', [CompletionResultType]::ParameterName, 'How an MX block picks its scale: floor (default), ceil, even, rceil; a list, or all')
            [CompletionResult]::new('--max-ulp', '--max-ulp', [CompletionResultType]::ParameterName, 'Exit with 1 only past this many steps')
            [CompletionResult]::new('--radix', '--radix', [CompletionResultType]::ParameterName, 'With --bits: how to read digits that have no prefix')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'nearest-even (default), nearest-away, toward-zero, up, down, odd, stochastic; a list, or all')
            [CompletionResult]::new('--round', '--round', [CompletionResultType]::ParameterName, 'nearest-even (default), nearest-away, toward-zero, up, down, odd, stochastic; a list, or all')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'The seed for stochastic rounding [default: 0]')
            [CompletionResult]::new('--via', '--via', [CompletionResultType]::ParameterName, 'Round to this format first, to nearest even, which reproduces double rounding')
            [CompletionResult]::new('--like', '--like', [CompletionResultType]::ParameterName, 'Do what a library does: ml_dtypes, torch, torchao, onnx, cuda, cutlass, popart, megdnn, paddle, paddle-legacy; a list, or all')
            [CompletionResult]::new('--fail-on', '--fail-on', [CompletionResultType]::ParameterName, 'Exit with 1 if a result raises invalid, divide-by-zero, overflow, underflow or inexact; a list')
            [CompletionResult]::new('--from', '--from', [CompletionResultType]::ParameterName, 'The format of a raw file, of an array that records none, or of the bits in integer tensors')
            [CompletionResult]::new('--tensor', '--tensor', [CompletionResultType]::ParameterName, 'Only the tensors whose names match, such as ''*.attn.*''; may be repeated')
            [CompletionResult]::new('--column', '--column', [CompletionResultType]::ParameterName, 'Take one column of a CSV or TSV file, by its name or its number from 1')
            [CompletionResult]::new('--delimiter', '--delimiter', [CompletionResultType]::ParameterName, 'The character between cells or values, such as , or | or tab')
            [CompletionResult]::new('--fields', '--fields', [CompletionResultType]::ParameterName, 'The fields to show, such as bits,value,flags. `--fields help` lists them')
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; auto is on a terminal, unless NO_COLOR is set')
            [CompletionResult]::new('--bits', '--bits', [CompletionResultType]::ParameterName, 'A and B are bit patterns')
            [CompletionResult]::new('--saturate', '--saturate', [CompletionResultType]::ParameterName, 'Overflow and infinities become the largest finite value')
            [CompletionResult]::new('--ftz', '--ftz', [CompletionResultType]::ParameterName, 'A subnormal result becomes zero')
            [CompletionResult]::new('--daz', '--daz', [CompletionResultType]::ParameterName, 'A subnormal operand of arithmetic counts as zero')
            [CompletionResult]::new('--big-endian', '--big-endian', [CompletionResultType]::ParameterName, 'A raw file is big-endian')
            [CompletionResult]::new('--decimal-comma', '--decimal-comma', [CompletionResultType]::ParameterName, 'Numbers are written 1,5 for one and a half')
            [CompletionResult]::new('--explain', '--explain', [CompletionResultType]::ParameterName, 'The full picture of each result')
            [CompletionResult]::new('--table', '--table', [CompletionResultType]::ParameterName, 'A table, one row a result')
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'One line a value, with no header')
            [CompletionResult]::new('--plain', '--plain', [CompletionResultType]::ParameterName, 'One line a value, with no header')
            [CompletionResult]::new('--csv', '--csv', [CompletionResultType]::ParameterName, 'A header, then one row a result')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'One JSON object a result, with every field')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'numbits;completions' {
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; auto is on a terminal, unless NO_COLOR is set')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'numbits;man' {
            [CompletionResult]::new('--color', '--color', [CompletionResultType]::ParameterName, 'When to use colour; auto is on a terminal, unless NO_COLOR is set')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'numbits;help' {
            [CompletionResult]::new('encode', 'encode', [CompletionResultType]::ParameterValue, 'What does this number become?')
            [CompletionResult]::new('decode', 'decode', [CompletionResultType]::ParameterValue, 'What do these bits mean?')
            [CompletionResult]::new('arith', 'arith', [CompletionResultType]::ParameterValue, 'What does this calculation give, and where is precision lost?')
            [CompletionResult]::new('round-scale', 'round-scale', [CompletionResultType]::ParameterValue, 'Which power of two does this scale become? Which scale fits this amax?')
            [CompletionResult]::new('table', 'table', [CompletionResultType]::ParameterValue, 'Which values does this format have?')
            [CompletionResult]::new('info', 'info', [CompletionResultType]::ParameterValue, 'The layout, limits, special cases and other names of a format')
            [CompletionResult]::new('size', 'size', [CompletionResultType]::ParameterValue, 'How many bytes do this many elements take?')
            [CompletionResult]::new('analyze', 'analyze', [CompletionResultType]::ParameterValue, 'Will these tensors survive a cast, and which format suits them?')
            [CompletionResult]::new('cast', 'cast', [CompletionResultType]::ParameterValue, 'The tensors, converted')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'How many representable steps apart are two values, or two tensor files?')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'The completion script for a shell')
            [CompletionResult]::new('man', 'man', [CompletionResultType]::ParameterValue, 'Write the manual pages to a folder')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'numbits;help;encode' {
            break
        }
        'numbits;help;decode' {
            break
        }
        'numbits;help;arith' {
            break
        }
        'numbits;help;round-scale' {
            break
        }
        'numbits;help;table' {
            break
        }
        'numbits;help;info' {
            break
        }
        'numbits;help;size' {
            break
        }
        'numbits;help;analyze' {
            break
        }
        'numbits;help;cast' {
            break
        }
        'numbits;help;diff' {
            break
        }
        'numbits;help;completions' {
            break
        }
        'numbits;help;man' {
            break
        }
        'numbits;help;help' {
            break
        }
    })

    $previous = @($commandElements | Where-Object { $_.Extent.EndOffset -lt $cursorPosition })[-1].Extent.Text
    $values = switch ("$($commandElements[1]) $previous") {
        'encode -f' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'encode --format' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'encode --scale-rule' { 'floor', 'ceil', 'even', 'rceil', 'all' }
        'encode --radix' { '2', '10', '16' }
        'encode -r' { 'nearest-even', 'nearest-away', 'toward-zero', 'up', 'down', 'odd', 'stochastic', 'all' }
        'encode --round' { 'nearest-even', 'nearest-away', 'toward-zero', 'up', 'down', 'odd', 'stochastic', 'all' }
        'encode --via' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'encode --like' { 'ml_dtypes', 'torch', 'torchao', 'onnx', 'cuda', 'cutlass', 'popart', 'megdnn', 'paddle', 'paddle-legacy', 'all' }
        'encode --fail-on' { 'invalid', 'divide-by-zero', 'overflow', 'underflow', 'inexact' }
        'decode -f' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'decode --format' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'decode --scale-rule' { 'floor', 'ceil', 'even', 'rceil', 'all' }
        'decode --radix' { '2', '10', '16' }
        'decode --to' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'decode -r' { 'nearest-even', 'nearest-away', 'toward-zero', 'up', 'down', 'odd', 'stochastic', 'all' }
        'decode --round' { 'nearest-even', 'nearest-away', 'toward-zero', 'up', 'down', 'odd', 'stochastic', 'all' }
        'decode --via' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'decode --like' { 'ml_dtypes', 'torch', 'torchao', 'onnx', 'cuda', 'cutlass', 'popart', 'megdnn', 'paddle', 'paddle-legacy', 'all' }
        'decode --fail-on' { 'invalid', 'divide-by-zero', 'overflow', 'underflow', 'inexact' }
        'arith -f' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'arith --format' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'arith --scale-rule' { 'floor', 'ceil', 'even', 'rceil', 'all' }
        'arith --op' { 'add', 'sub', 'mul', 'div', 'neg', 'fma', 'sqrt', 'rsqrt', 'cbrt', 'hypot', 'abs', 'copysign', 'fdim', 'fmax', 'fmin', 'fmod', 'remainder', 'nextafter', 'ceil', 'floor', 'trunc', 'round', 'rint', 'nearbyint', 'ldexp', 'logb', 'ilogb', 'lrint', 'lround', 'frexp', 'modf', 'exp', 'exp2', 'expm1', 'log', 'log2', 'log10', 'log1p', 'pow', 'sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'sinh', 'cosh', 'tanh', 'asinh', 'acosh', 'atanh', 'erf', 'erfc', 'tgamma', 'lgamma', 'eq', 'ne', 'lt', 'le', 'gt', 'ge', 'isnan', 'isinf', 'isfinite', 'isnormal', 'signbit', 'sum', 'dot' }
        'arith --from' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'arith --radix' { '2', '10', '16' }
        'arith -r' { 'nearest-even', 'nearest-away', 'toward-zero', 'up', 'down', 'odd', 'stochastic', 'all' }
        'arith --round' { 'nearest-even', 'nearest-away', 'toward-zero', 'up', 'down', 'odd', 'stochastic', 'all' }
        'arith --via' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'arith --like' { 'ml_dtypes', 'torch', 'torchao', 'onnx', 'cuda', 'cutlass', 'popart', 'megdnn', 'paddle', 'paddle-legacy', 'all' }
        'arith --fail-on' { 'invalid', 'divide-by-zero', 'overflow', 'underflow', 'inexact' }
        'round-scale -r' { 'down', 'up', 'nearest', 'all' }
        'round-scale --round' { 'down', 'up', 'nearest', 'all' }
        'round-scale --from' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'round-scale --for' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'round-scale --scale-rule' { 'floor', 'ceil', 'even', 'rceil', 'all' }
        'round-scale --like' { 'ml_dtypes', 'torch', 'torchao', 'onnx', 'cuda', 'cutlass', 'popart', 'megdnn', 'paddle', 'paddle-legacy', 'all' }
        'table -f' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'table --format' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'table --scale-rule' { 'floor', 'ceil', 'even', 'rceil', 'all' }
        'table --op' { 'add', 'sub', 'mul', 'div', 'neg', 'fma', 'sqrt', 'rsqrt', 'cbrt', 'hypot', 'abs', 'copysign', 'fdim', 'fmax', 'fmin', 'fmod', 'remainder', 'nextafter', 'ceil', 'floor', 'trunc', 'round', 'rint', 'nearbyint', 'ldexp', 'logb', 'ilogb', 'lrint', 'lround', 'frexp', 'modf', 'exp', 'exp2', 'expm1', 'log', 'log2', 'log10', 'log1p', 'pow', 'sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'sinh', 'cosh', 'tanh', 'asinh', 'acosh', 'atanh', 'erf', 'erfc', 'tgamma', 'lgamma', 'eq', 'ne', 'lt', 'le', 'gt', 'ge', 'isnan', 'isinf', 'isfinite', 'isnormal', 'signbit', 'sum', 'dot' }
        'table -r' { 'nearest-even', 'nearest-away', 'toward-zero', 'up', 'down', 'odd', 'stochastic', 'all' }
        'table --round' { 'nearest-even', 'nearest-away', 'toward-zero', 'up', 'down', 'odd', 'stochastic', 'all' }
        'table --via' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'table --like' { 'ml_dtypes', 'torch', 'torchao', 'onnx', 'cuda', 'cutlass', 'popart', 'megdnn', 'paddle', 'paddle-legacy', 'all' }
        'table --fail-on' { 'invalid', 'divide-by-zero', 'overflow', 'underflow', 'inexact' }
        'info -f' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'info --format' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'info --scale-rule' { 'floor', 'ceil', 'even', 'rceil', 'all' }
        'size -f' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'size --format' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'size --scale-rule' { 'floor', 'ceil', 'even', 'rceil', 'all' }
        'analyze -f' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'analyze --format' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'analyze --scale-rule' { 'floor', 'ceil', 'even', 'rceil', 'all' }
        'analyze -r' { 'nearest-even', 'nearest-away', 'toward-zero', 'up', 'down', 'odd', 'stochastic', 'all' }
        'analyze --round' { 'nearest-even', 'nearest-away', 'toward-zero', 'up', 'down', 'odd', 'stochastic', 'all' }
        'analyze --via' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'analyze --like' { 'ml_dtypes', 'torch', 'torchao', 'onnx', 'cuda', 'cutlass', 'popart', 'megdnn', 'paddle', 'paddle-legacy', 'all' }
        'analyze --fail-on' { 'invalid', 'divide-by-zero', 'overflow', 'underflow', 'inexact' }
        'analyze --from' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'cast -f' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'cast --format' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'cast --scale-rule' { 'floor', 'ceil', 'even', 'rceil', 'all' }
        'cast --store' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'cast -r' { 'nearest-even', 'nearest-away', 'toward-zero', 'up', 'down', 'odd', 'stochastic', 'all' }
        'cast --round' { 'nearest-even', 'nearest-away', 'toward-zero', 'up', 'down', 'odd', 'stochastic', 'all' }
        'cast --via' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'cast --like' { 'ml_dtypes', 'torch', 'torchao', 'onnx', 'cuda', 'cutlass', 'popart', 'megdnn', 'paddle', 'paddle-legacy', 'all' }
        'cast --fail-on' { 'invalid', 'divide-by-zero', 'overflow', 'underflow', 'inexact' }
        'cast --from' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'diff -f' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'diff --format' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'diff --scale-rule' { 'floor', 'ceil', 'even', 'rceil', 'all' }
        'diff --radix' { '2', '10', '16' }
        'diff -r' { 'nearest-even', 'nearest-away', 'toward-zero', 'up', 'down', 'odd', 'stochastic', 'all' }
        'diff --round' { 'nearest-even', 'nearest-away', 'toward-zero', 'up', 'down', 'odd', 'stochastic', 'all' }
        'diff --via' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
        'diff --like' { 'ml_dtypes', 'torch', 'torchao', 'onnx', 'cuda', 'cutlass', 'popart', 'megdnn', 'paddle', 'paddle-legacy', 'all' }
        'diff --fail-on' { 'invalid', 'divide-by-zero', 'overflow', 'underflow', 'inexact' }
        'diff --from' { 'f128', 'f80', 'f64', 'f32', 'tf32', 'bf16', 'f16', 'e5m2', 'e4m3fn', 'e4m3ieee', 'e3m4', 'e4m3fnuz', 'e5m2fnuz', 'e4m3b11fnuz', 'e8m0', 'ue5m3', 'ue4m3', 'e3m2', 'e2m3', 'e2m1', 'int64', 'uint64', 'int32', 'uint32', 'int16', 'uint16', 'int8', 'uint8', 'int4', 'uint4', 'intb4', 'int2', 'uint2', 'intb2', 'int1', 'uint1', 'intb1', 'mxfp8_e4m3', 'mxfp8_e5m2', 'mxfp6_e2m3', 'mxfp6_e3m2', 'mxfp4', 'mxint8', 'nvfp4', 'mxfp8', 'e4m3', 'fp8', 'fp6' }
    }
    if ($values) { $completions = @($values | ForEach-Object { [CompletionResult]::new($_) }) }

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}
