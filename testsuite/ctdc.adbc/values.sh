# Text becomes a value with nothing lost, or the run fails; and values survive every format.
# shellcheck shell=bash source=testsuite/ctdc.adbc/support/pipe.sh
. "${top_srcdir:?}/testsuite/ctdc.adbc/support/pipe.sh"

all='flag,i8,i64,u64,f32,f64,price,wide,day,clock,utc,wall,text
true,-128,-9223372036854775808,0,0.1,0.30000000000000004,-999.99,-9999999999999999999999999999.9999999999,0001-01-01,00:00:00,1969-12-31 23:59:59.999999+00,1900-03-01 00:00:00,""
false,127,9223372036854775807,9223372036854775807,3.4028235e+38,5e-324,0.01,0.0000000001,9999-12-31,23:59:59.999999,2038-01-19 03:14:08+00,2400-02-29 12:00:00.5,"é ""\""
	a,b"
,,,,,,,,,,,,
,,,,-inf,inf,,,2040-02-29,,,,007'
echo "$all" >all.csv
for place in all.parquet all.json all.tsv sqlite:all.db:t duckdb:all.duckdb:t; do
    expect "every type goes to $place" 0 "4 rows" pipe scalars all.csv $place
    gives "and comes back the same from $place" "$all" scalars $place
done

cat >in.csv <<'END'
flag,i8,u64,f64,price,day,clock,utc
YES,+007,18446744073709551615,.5,1.500,2024-02-29 00:00:00,09:30,2024-01-01T01:30:00+01:30
0,1.00E+00,-0,-1E3,1e2,1970-01-01,09:30:01.250000000,2023-12-31T19:00-0500
f,-1.,0,NaN,0,2000-02-29,00:00,2024-01-01
END
pipe scalars in.csv out.csv
holds "other spellings that lose nothing" <(cut -d, -f1,2,4,6,7,9,10,11 out.csv) \
    'flag,i8,u64,f64,price,day,clock,utc
true,7,18446744073709551615,0.5,1.50,2024-02-29,09:30:00,2024-01-01 00:00:00+00
false,1,0,-1000.0,100.00,1970-01-01,09:30:01.25,2024-01-01 00:00:00+00
false,-1,0,nan,0.00,2000-02-29,00:00:00,2024-01-01 00:00:00+00'

# With 16 digits, a division would give the last of these as 0.9999999999999992.
printf '%s\n' f64 -0.0 5. 999999999999999 .000000000000001 1234567.89012345 9007199254740993 \
    .9999999999999993 >in.csv
pipe scalars in.csv out.csv
holds "a real is the nearest double, at any length" <(cut -d, -f6 out.csv | xargs) \
    "f64 -0.0 5.0 999999999999999.0 1e-15 1234567.89012345 9007199254740992.0 0.9999999999999993"

printf 'f64;price\n1,5;-0,25\n' >in.csv
pipe scalars in.csv out.csv decimal_comma
holds ".decimal_comma" <(cut -d, -f6,7 out.csv) $'f64,price\n1.5,-0.25'
printf 'f64;price\n1.500;1\n' >in.csv
refused "a point beside .decimal_comma" $BAD_VALUE "has a point, although .decimal_comma is set" \
    scalars in.csv out.csv decimal_comma

while IFS='|' read -r column text problem; do
    printf '%s;text\n;first\n%s;second\n' "$column" "$text" >in.csv
    expect "$column refuses $text" $BAD_VALUE \
        "row 2: field '$column' of in.csv is '$text', which $problem" pipe scalars in.csv out.csv
done <<'END'
flag|2|is neither true nor false
i8|128|is out of range (expected int8)
i8|-129|is out of range
i8|0x10|is not a plain number
i8|-|is not a plain number
i64|1.7|is not a whole number
i64|9223372036854775808|is out of range
i64|1.23457E+11|has an exponent in place of its last digits
i64|1,000|is not a plain number; save it with no separator of thousands
u64|-1|is out of range
u64|18446744073709551616|is out of range
u64|340282366920938463463374607431768211457|is out of range
f32|1e39|is out of range
f64|1e-999|is out of range
f64|-.|is not a plain number
f64|1.2.3|is not a plain number
f64|1,5|is not a number; if its comma is a decimal comma in CSV, set .decimal_comma
price|1.005|has too many digits after the point (expected decimal(5,2))
price|1000|is out of range
day|01/02/2024|is not a date written as YYYY-MM-DD; for another form in CSV, set .date_format
day|1900-02-29|is not a date that exists
day|2023-02-29|is not a date that exists
day|2024-04-31|is not a date that exists
day|2024-04-3|is not a date written as YYYY-MM-DD
day|2024-01-01 10:00|has a time of day
clock|24:00:00|is not a time written as HH:MM:SS
utc|2024-01-01 00:00:00.0000001|has too many digits after the point
wall|2024-01-01T00:00:00Z|has a zone, although the field is a local time
END
