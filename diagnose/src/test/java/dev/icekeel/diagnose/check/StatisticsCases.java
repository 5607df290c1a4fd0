package dev.icekeel.diagnose.check;

import static dev.icekeel.diagnose.check.Footers.editOrc;
import static dev.icekeel.diagnose.check.Footers.editParquet;
import static dev.icekeel.diagnose.check.Footers.editStatistics;
import static dev.icekeel.diagnose.check.Footers.plain;
import static dev.icekeel.diagnose.check.finding.Depth.DATA;
import static dev.icekeel.diagnose.check.finding.Depth.FOOTERS;
import static dev.icekeel.diagnose.check.finding.Depth.METADATA;
import static dev.icekeel.sample.Row.row;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;

/**
 * Statistics in manifests and footers that are false or impossible, and odd ones that are neither.
 */
final class StatisticsCases extends RuleCases {
  private static final String FOOTER = "wrong-footer-statistics";

  StatisticsCases() {
    parquet();
    orc();
    manifests();
    for (FileFormat format : List.of(FileFormat.PARQUET, FileFormat.ORC)) {
      quiet(
          FOOTER + " wrong-bounds invalid-bound",
          "null parents, NaNs and empty lists, in " + format,
          folder -> readings(folder, format));
    }
  }

  /**
   * In Parquet the leaves are id, place.height, place.floor, sizes.element, tags.key and
   * tags.value.
   */
  static TestTable readings(Path folder, FileFormat format) {
    return TestTable.in(folder)
        .schema(
            "id long not null, place struct<height double, floor long>, sizes list<long>, tags map<string, long>")
        .property("write.orc.compression-codec", "none")
        .create()
        .format(format)
        .rowsPerGroup(2)
        .append(
            row(1, row(Double.NaN, 9), List.of(), null),
            row(2, row(-0.0, null), null, Map.of()),
            row(3, null, Arrays.asList(5, null), Map.of("k", 6)),
            row(4, row(1.5, 7), List.of(8), Map.of("k", 7)));
  }

  private static Function<Path, Path> inParquet(BiConsumer<Damage, DataFile> edit) {
    return dataFile(folder -> readings(folder, FileFormat.PARQUET), edit);
  }

  private static Function<Path, Path> inOrc(BiConsumer<Damage, DataFile> edit) {
    return dataFile(folder -> readings(folder, FileFormat.ORC), edit);
  }

  private void parquet() {
    error(
        FOOTER,
        "a row group's minimum too high, though the file's is right",
        DATA,
        inParquet(
            (damage, file) ->
                editStatistics(damage, file, 0, stated -> stated.setMin_value(plain(4)))));
    error(
        FOOTER,
        "a maximum too low in a list",
        DATA,
        inParquet(
            (damage, file) ->
                editStatistics(damage, file, 3, stated -> stated.setMax_value(plain(5)))));
    error(
        FOOTER,
        "a maximum too low in a map",
        DATA,
        inParquet(
            (damage, file) ->
                editStatistics(damage, file, 5, stated -> stated.setMax_value(plain(6)))));
    error(
        FOOTER,
        "a null struct that is not counted",
        DATA,
        inParquet(
            (damage, file) -> editStatistics(damage, file, 2, stated -> stated.setNull_count(0))));
    error(
        FOOTER,
        "a null counted in a required column",
        DATA,
        inParquet(
            (damage, file) -> editStatistics(damage, file, 0, stated -> stated.setNull_count(1))));
    warning(
        FOOTER,
        "a null in a list that is not counted",
        DATA,
        inParquet(
            (damage, file) -> editStatistics(damage, file, 3, stated -> stated.setNull_count(0))));
    error(
        FOOTER,
        "a minimum above the maximum",
        FOOTERS,
        inParquet(
            (damage, file) ->
                editStatistics(damage, file, 0, stated -> stated.setMin_value(plain(99)))));
    error(
        FOOTER,
        "more nulls than values",
        FOOTERS,
        inParquet(
            (damage, file) -> editStatistics(damage, file, 2, stated -> stated.setNull_count(3))));
    error(
        FOOTER,
        "a total that the row groups contradict",
        FOOTERS,
        inParquet((damage, file) -> editParquet(damage, file, footer -> footer.setNum_rows(9))));
    for (Depth depth : List.of(FOOTERS, DATA)) {
      error(
          FOOTER,
          "a row group with fewer rows than values, at the depth " + depth,
          depth,
          inParquet(
              (damage, file) ->
                  editParquet(
                      damage,
                      file,
                      footer ->
                          requireNonNull(footer.setNum_rows(3).getRow_groups())
                              .getLast()
                              .setNum_rows(1))));
    }
    quiet(
        FOOTER + " wrong-bounds",
        "a footer wider than its rows and its manifest",
        folder -> {
          TestTable table = readings(folder, FileFormat.PARQUET);
          editStatistics(
              Damage.to(table), Tables.newest(table), 0, stated -> stated.setMax_value(plain(99)));
        });
  }

  private void orc() {
    for (boolean ofStripe : List.of(true, false)) {
      String place = ofStripe ? " in an ORC stripe" : " in an ORC file";
      error(
          FOOTER,
          "a maximum too low" + place,
          DATA,
          inOrc(
              (damage, file) ->
                  editOrc(
                      damage,
                      file,
                      ofStripe,
                      4,
                      stated -> stated.getIntStatisticsBuilder().setMaximum(8))));
      error(
          FOOTER,
          "too few values" + place,
          DATA,
          inOrc(
              (damage, file) ->
                  editOrc(damage, file, ofStripe, 4, stated -> stated.setNumberOfValues(1))));
      error(
          FOOTER,
          "more values than rows" + place,
          FOOTERS,
          inOrc(
              (damage, file) ->
                  editOrc(damage, file, ofStripe, 1, stated -> stated.setNumberOfValues(5))));
    }
  }

  private void manifests() {
    error(
        "invalid-bound",
        "more nulls than values",
        METADATA,
        dataFile((damage, file) -> damage.setMetric(file, "null_value_counts", "note", 3L)));
    error(
        "invalid-bound",
        "a negative count of nulls",
        METADATA,
        dataFile((damage, file) -> damage.setMetric(file, "null_value_counts", "note", -1L)));
    error(
        "invalid-bound",
        "a negative count of values",
        METADATA,
        dataFile((damage, file) -> damage.setMetric(file, "value_counts", "note", -2L)));
    error(
        "invalid-bound",
        "more NaNs than values",
        METADATA,
        inParquet(
            (damage, file) -> damage.setMetric(file, "nan_value_counts", "place.height", 9L)));
    error(
        "invalid-bound",
        "a NaN bound",
        METADATA,
        inParquet((damage, file) -> damage.setBounds(file, "place.height", 0.0, Double.NaN)));
    warning(
        "invalid-bound",
        "an impossible count in a dropped column",
        METADATA,
        dataFile(
            (damage, file) -> {
              damage.setMetric(file, "null_value_counts", "note", 3L);
              damage.editMetadata(
                  json -> {
                    ObjectNode later =
                        Tables.object(json, "/schemas/0").deepCopy().put("schema-id", 1);
                    Tables.array(later, "/fields").remove(2);
                    Tables.array(json.put("current-schema-id", 1), "/schemas").add(later);
                  });
            }));
    error(
        "wrong-record-count",
        "one column with too few values",
        METADATA,
        dataFile((damage, file) -> damage.setMetric(file, "value_counts", "note", 1L)));
    error(
        "wrong-bounds",
        "a null too many, from which count(note) is answered",
        DATA,
        dataFile((damage, file) -> damage.setMetric(file, "null_value_counts", "note", 1L)));
    error(
        "wrong-bounds",
        "a null counted in a required column that has none",
        DATA,
        dataFile((damage, file) -> damage.setMetric(file, "null_value_counts", "id", 1L)));
    error(
        "wrong-bounds",
        "false bounds that suggest another partition",
        DATA,
        dataFile((damage, file) -> damage.setBounds(file, "town", "Linz", "Linz")));
    error(
        "wrong-bounds",
        "uncounted nulls in a struct",
        DATA,
        inParquet(
            (damage, file) -> damage.setMetric(file, "null_value_counts", "place.floor", 0L)));
  }
}
