package dev.icekeel.sample;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.StructLikeWrapper;
import org.jspecify.annotations.Nullable;

/**
 * Commits random changes to a table and makes the same changes to a list of rows in memory. The
 * list never comes from reading the table, so it can judge any reader.
 */
final class RandomHistory {
  private record Stored(ModelStruct values, DataFile file, long position) {}

  private final TestTable table;
  private final Random random;
  private List<Stored> live = List.of();
  private long nextId;

  RandomHistory(TestTable table, Random random) {
    this.table = table;
    this.random = random;
  }

  boolean isEmpty() {
    return live.isEmpty();
  }

  /** The live rows under the table's current schema. */
  List<Row> rows() {
    return live.stream().map(this::read).toList();
  }

  void append() {
    List<Stored> added = write(newRows(random.nextInt(3, 13)));
    table.commits().append(files(added));
    replace(List.of(), added);
  }

  void deletePositions() {
    List<Stored> deleted = someRows();
    Map<DataFile, List<Long>> positions = new LinkedHashMap<>();
    Map<String, DataFile> files = committedFiles();
    deleted.forEach(
        row ->
            positions
                .computeIfAbsent(
                    Objects.requireNonNull(files.get(row.file().location())),
                    _ -> new ArrayList<>())
                .add(row.position()));
    List<Stored> added = write(newRows(random.nextInt(3)));
    table.commits().deletePositions(positions, files(added));
    replace(deleted, added);
  }

  /** Deletes by one or two columns, everywhere or in one partition, and puts a row back. */
  void deleteEqual() {
    Stored victim = RandomValues.pick(live, random);
    List<Leaf> columns = keyColumns(read(victim));
    List<Row> keys =
        Stream.concat(Stream.of(victim), someRows().stream().limit(1))
            .map(this::read)
            .filter(row -> columns.stream().allMatch(column -> isUsableKey(column, row)))
            .map(row -> key(columns, row))
            .toList();
    PartitionSpec spec =
        random.nextBoolean() ? table.commits().unpartitionedSpec() : spec(victim.file());
    DeleteFile file =
        table
            .writers()
            .equalityDeletes(
                columns.stream().map(Leaf::id).toList(),
                keys,
                spec,
                spec.fields().isEmpty() ? null : currentPartition(victim));
    List<Stored> deleted =
        live.stream()
            .filter(row -> keys.contains(key(columns, read(row))))
            .filter(row -> spec.isUnpartitioned() || samePartition(row, victim))
            .toList();
    // Written in the same commit, this row has the delete's key and must survive it.
    List<Stored> added = write(random.nextBoolean() ? List.of(victim.values()) : List.of());
    table.commits().rowDelta(List.of(file), files(added));
    replace(deleted, added);
  }

  void deleteCopyOnWrite() {
    Stored victim = RandomValues.pick(live, random);
    List<Stored> old = live.stream().filter(row -> row.file().equals(victim.file())).toList();
    List<Stored> added =
        write(old.stream().filter(row -> !row.equals(victim)).map(Stored::values).toList());
    table
        .commits()
        .overwrite(
            List.of(Objects.requireNonNull(committedFiles().get(victim.file().location()))),
            files(added));
    replace(old, added);
  }

  void compact() {
    Set<String> chosen =
        someRows().stream().map(row -> row.file().location()).collect(Collectors.toSet());
    List<Stored> old = live.stream().filter(row -> chosen.contains(row.file().location())).toList();
    List<Stored> added = write(old.stream().map(Stored::values).toList());
    table.commits().rewrite(file -> chosen.contains(file.location()), files(added));
    replace(old, added);
  }

  private List<Leaf> keyColumns(Row row) {
    List<Leaf> usable = new ArrayList<>(Leaf.of(schema()));
    usable.removeIf(column -> !isUsableKey(column, row));
    Collections.shuffle(usable, random);
    return usable.subList(0, Math.min(usable.size(), random.nextInt(1, 3)));
  }

  /**
   * The spec allows no floating-point key, and does not say whether a null struct has null fields.
   */
  private static boolean isUsableKey(Leaf column, Row row) {
    Type.TypeID type = column.type().typeId();
    return type != Type.TypeID.FLOAT
        && type != Type.TypeID.DOUBLE
        && (column.path().size() == 1 || column.valueIn(row) != null);
  }

  private static Row key(List<Leaf> columns, Row row) {
    List<@Nullable Object> values = new ArrayList<>();
    columns.forEach(column -> values.add(column.valueIn(row)));
    return Row.of(values);
  }

  private boolean samePartition(Stored one, Stored other) {
    StructLikeWrapper wrapper = StructLikeWrapper.forType(spec(one.file()).partitionType());
    return one.file().specId() == other.file().specId()
        && wrapper.copyFor(currentPartition(one)).equals(wrapper.copyFor(currentPartition(other)));
  }

  /** The partition of the row's file, in the types that its sources have been promoted to since. */
  private StructLike currentPartition(Stored row) {
    return table.writers().partitionOf(spec(row.file()), schema(), read(row));
  }

  /** Iceberg does not recognise a file whose partition has the types from before a promotion. */
  private Map<String, DataFile> committedFiles() {
    return table.dataFiles().stream().collect(Collectors.toMap(DataFile::location, file -> file));
  }

  private List<ModelStruct> newRows(int count) {
    return IntStream.range(0, count)
        .mapToObj(
            _ -> ModelStruct.random(schema().asStruct(), random).with(RandomSchemas.ID, nextId++))
        .toList();
  }

  private List<Stored> write(List<ModelStruct> rows) {
    Map<Long, ModelStruct> byId = new HashMap<>();
    List<Row> read = rows.stream().map(row -> row.read(schema().asStruct())).toList();
    IntStream.range(0, rows.size()).forEach(i -> byId.put(read.get(i).getLong("id"), rows.get(i)));
    List<Stored> stored = new ArrayList<>();
    table
        .writers()
        .data(read)
        .forEach(
            (file, members) -> {
              for (int position = 0; position < members.size(); position++) {
                stored.add(
                    new Stored(
                        Objects.requireNonNull(byId.get(members.get(position).getLong("id"))),
                        file,
                        position));
              }
            });
    return stored;
  }

  private void replace(List<Stored> removed, List<Stored> added) {
    live =
        Stream.concat(live.stream().filter(row -> !removed.contains(row)), added.stream()).toList();
  }

  private List<Stored> someRows() {
    List<Stored> shuffled = new ArrayList<>(live);
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, Math.min(live.size(), random.nextInt(1, 5)));
  }

  private static List<DataFile> files(List<Stored> rows) {
    return rows.stream().map(Stored::file).distinct().toList();
  }

  private PartitionSpec spec(DataFile file) {
    return Objects.requireNonNull(table.iceberg().specs().get(file.specId()));
  }

  private Row read(Stored row) {
    return row.values().read(schema().asStruct());
  }

  private Schema schema() {
    return table.iceberg().schema();
  }
}
