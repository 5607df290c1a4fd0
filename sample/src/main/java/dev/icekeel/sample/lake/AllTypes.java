package dev.icekeel.sample.lake;

import static dev.icekeel.sample.Row.row;

import dev.icekeel.sample.TestTable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** {@code lab.all_types}: a column of every type, with ordinary, extreme and null values. */
final class AllTypes {
  // Well-known binary for POINT (8.5 47.375) and POINT (-74 40.75).
  private static final String POINT = "010100000000000000000021400000000000b04740";
  private static final String OTHER_POINT = "010100000000000000008052c00000000000604440";

  private AllTypes() {}

  static void write(Lake lake) {
    TestTable table =
        lake.table("lab.all_types", "A column of every type in format version 3.")
            .schema(
                """
            id int not null, a_boolean boolean, an_int int, a_long long, a_float float, a_double double,
            a_decimal decimal(38,10), a_date date, a_time time, a_timestamp timestamp, a_timestamptz timestamptz,
            a_timestamp_ns timestamp_ns, a_timestamptz_ns timestamptz_ns, a_string string, a_uuid uuid,
            a_fixed fixed[4], a_binary binary, a_struct struct<x int, y string>, a_list list<int>,
            a_map map<string, double>, a_variant variant, a_geometry geometry, a_geography geography,
            an_unknown unknown""")
            .formatVersion(3)
            .createdAt("2026-06-02T13:00:05Z")
            .create();
    Engines.bySpark(table, "2026-06-02T13:04:48Z", "type-tour")
        .append(
            row(
                1,
                true,
                42,
                9_007_199_254_740_993L,
                1.5,
                Math.PI,
                "12345.6789",
                "2026-06-02",
                "13:04:48.123456",
                "2026-06-02T13:04:48.123456",
                "2026-06-02T13:04:48.123456Z",
                "2026-06-02T13:04:48.123456789",
                "2026-06-02T13:04:48.123456789Z",
                "Only the first sixteen characters reach a bound",
                "f79c3e09-677c-4bbd-a479-3f349cb785e7",
                "cafef00d",
                "00ff10",
                row(1, "one"),
                List.of(1, 2, 3),
                Map.of("pi", 3.14),
                "{\"sku\": 6, \"tags\": [\"tent\", \"winter\"]}",
                POINT,
                POINT),
            row(
                2,
                false,
                Integer.MIN_VALUE,
                Long.MIN_VALUE,
                -0.0,
                Double.NEGATIVE_INFINITY,
                "-9999999999999999999999999999.9999999999",
                "1912-04-15",
                "00:00",
                "1969-12-31T23:59:59.999999",
                "1969-07-20T20:17:40Z",
                "1969-12-31T23:59:59.999999999",
                "1969-07-20T20:17:40.000000001Z",
                "",
                "00000000-0000-0000-0000-000000000000",
                "00000000",
                "",
                row(null, null),
                List.of(),
                Map.of(),
                "\"only text\"",
                OTHER_POINT,
                OTHER_POINT),
            row(
                3,
                true,
                Integer.MAX_VALUE,
                Long.MAX_VALUE,
                Float.NaN,
                Double.NaN,
                "0.0000000001",
                "2100-01-01",
                "23:59:59.999999",
                "2100-01-01T00:00",
                "2100-01-01T00:00Z",
                "2100-01-01T00:00",
                "2100-01-01T00:00Z",
                "氷山 🧊",
                "7fffffff-ffff-ffff-ffff-ffffffffffff",
                "ffffffff",
                "696365",
                row(3, "three"),
                Arrays.asList(4, null),
                Map.of("e", 2.72),
                "[1, 2.5, null]"),
            row(4));
    lake.register(table);
  }
}
