package dev.icekeel.query.file;

import dev.icekeel.query.engine.EngineError;
import dev.icekeel.query.relation.Probe;
import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.query.sql.Sql;
import dev.icekeel.table.file.parquet.LogicalType;
import dev.icekeel.table.file.parquet.ParquetField;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.rows.FileColumn;
import dev.icekeel.table.rows.NarrowIntegers;
import dev.icekeel.table.rows.NullChunks;
import dev.icekeel.table.rows.RowFile;
import dev.icekeel.table.rows.RowRanges;
import dev.icekeel.table.rows.TypedRows;
import dev.icekeel.table.scan.EvidentFaults;
import dev.icekeel.table.value.Value;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * Files of any format and schema, read as one SELECT. Files that are alike share a scan, so there
 * are as many scans as the table has had schemas and formats.
 */
public final class FileSet {
  /** A file that is ready to be read. */
  public static final class Member {
    private final Group group;
    private final PartitionValues partition;

    /** A Parquet file's path for DuckDB, or the number that a loaded file's rows carry. */
    private final String handle;

    private Member(Group group, PartitionValues partition, String handle) {
      this.group = group;
      this.partition = partition;
      this.handle = handle;
    }
  }

  /**
   * DuckDB casts all files of a scan to the first one's types, so annotations must agree too.
   *
   * @param loaded whether the rows come through {@link LoadedRows}, and not from DuckDB's own
   *     reader
   */
  private record Likeness(
      boolean loaded,
      List<FileColumn> columns,
      List<LogicalType> annotations,
      Set<Integer> inPartition,
      RowRanges rows) {}

  /** Files that are alike. Only the columns at the {@code needed} positions are read. */
  private static final class Group {
    private final Likeness likeness;
    private final List<Integer> needed;
    private final AtomicInteger loads = new AtomicInteger();
    private String table = "";

    Group(Likeness likeness, List<Integer> needed) {
      this.likeness = likeness;
      this.needed = needed;
    }

    boolean isLoaded() {
      return likeness.loaded();
    }
  }

  private final ReadRequest request;
  private final StatementContext context;
  private final Map<Integer, List<Types.NestedField>> requiredFields;

  private final Map<Likeness, Group> groups = new HashMap<>();

  public FileSet(ReadRequest request, StatementContext context) {
    request.requireRecognizedTypes();
    this.request = request;
    this.context = context;
    this.requiredFields = request.requiredFieldsByStruct();
  }

  /** Makes a file readable, or throws its damage. May be called from several threads. */
  public Member add(RowFile file, PartitionValues partition) {
    return add(file, partition, RowRanges.ALL);
  }

  /** Makes at least these rows of a file readable. */
  public Member add(RowFile file, PartitionValues partition, RowRanges rows) {
    for (int id : partition.doubtfulIds()) {
      if (request.neededIds().contains(id) && !file.holds(id)) {
        throw Damage.corrupt(
                file.stored().path(),
                "lacks field "
                    + id
                    + ", and its partition, which may give the value, cannot be read")
            .exception();
      }
    }
    context.watch(file.stored());
    var typed = new TypedRows(file, request.fields(), request.neededIds());
    typed.doubts().forEach(context::notice);
    noteRequiredColumns(file, partition);
    EvidentFaults.ofFooter(file, typed.positions()).ifPresent(context::notice);
    try {
      Optional<ParquetFooter> footer = file.footer();
      if (footer.isPresent()) {
        Optional<Member> member =
            ParquetSupport.suitsDuckDb(typed, footer.get())
                ? addParquet(typed, footer.get(), partition, rows)
                : Optional.empty();
        if (member.isPresent()) {
          return member.get();
        }
        ParquetSupport.requireSuitsJava(typed, footer.get());
      }
      return load(typed, partition, rows);
    } catch (SQLException e) {
      throw EngineError.of(e).refusal();
    }
  }

  /** Empty if DuckDB would give nulls for values, or cut integers short, on the footer's word. */
  private Optional<Member> addParquet(
      TypedRows typed, ParquetFooter footer, PartitionValues partition, RowRanges rows)
      throws SQLException {
    RowFile file = typed.file();
    String path = ParquetScan.localPath(file, typed.positions(), rows, context);
    if (!NullChunks.areAsClaimed(file, typed.positions(), rows.end())
        || !NarrowIntegers.fit(file, typed.positions(), rows.end())) {
      return Optional.empty();
    }
    var likeness =
        new Likeness(
            false,
            file.columns(),
            annotations(footer.schema()).toList(),
            partition.byFieldId().keySet(),
            rows);
    Group group = groupOf(likeness, typed);
    context.willRead(
        probe(file, group, ParquetScan.of(List.of(path), file.columns().size(), rows), partition));
    return Optional.of(new Member(group, partition, path));
  }

  private Member load(TypedRows typed, PartitionValues partition, RowRanges rows)
      throws SQLException {
    Group group =
        groupOf(
            new Likeness(
                true, typed.columns(), List.of(), partition.byFieldId().keySet(), RowRanges.ALL),
            typed);
    int number = group.loads.getAndIncrement();
    LoadedRows.load(typed, rows.end(), number, group.table, context);
    context.willRead(
        probe(typed.file(), group, group.table + " f WHERE f.file_index = " + number, partition));
    return new Member(group, partition, Integer.toString(number));
  }

  /** Tells of a required column that the file lacks, or in which its footer counts nulls. */
  private void noteRequiredColumns(RowFile file, PartitionValues partition) {
    file.columns().forEach(column -> noteRequiredFields(file, column, partition));
    for (Types.NestedField field : request.fields()) {
      int id = field.fieldId();
      if (field.isOptional() || !request.neededIds().contains(id) || file.rows() == 0) {
        continue;
      }
      List<Integer> positions = file.positions(column -> column.hasId(id));

      String start =
          "The column " + field.name() + " is required, but " + FileNames.of(file.stored().path());
      if (positions.isEmpty() && !isSupplied(field, partition)) {
        context.notice(start + " lacks it.");
      } else if (field.type().isPrimitiveType()
          && file.footer().filter(footer -> countsNulls(footer, positions)).isPresent()) {
        context.notice(start + " counts nulls in it.");
      }
    }
  }

  /** Tells of a required field that one of the file's structs lacks, at any depth. */
  private void noteRequiredFields(RowFile file, FileColumn column, PartitionValues partition) {
    if (column.shape() instanceof FileColumn.Struct(List<FileColumn> stored)
        && column.id().isPresent()) {
      for (Types.NestedField field :
          requiredFields.getOrDefault(column.id().getAsInt(), List.of())) {
        if (stored.stream().noneMatch(each -> each.hasId(field.fieldId()))
            && !isSupplied(field, partition)) {
          context.notice(
              "The field "
                  + field.name()
                  + " of "
                  + column.name()
                  + " is required, but "
                  + FileNames.of(file.stored().path())
                  + " lacks it.");
        }
      }
    }
    column.children().forEach(child -> noteRequiredFields(file, child, partition));
  }

  private boolean isSupplied(Types.NestedField field, PartitionValues partition) {
    return field.initialDefaultLiteral() != null
        || request.otherDefaults().containsKey(field.fieldId())
        || partition.byFieldId().containsKey(field.fieldId());
  }

  private static boolean countsNulls(ParquetFooter footer, List<Integer> positions) {
    return footer.leavesOf(positions).stream()
        .flatMap(leaf -> footer.chunksOf(leaf).stream())
        .anyMatch(chunk -> chunk.statistics().nulls().orElse(0) > 0);
  }

  private synchronized Group groupOf(Likeness likeness, TypedRows typed) throws SQLException {
    Group group = groups.get(likeness);
    if (group == null) {
      // Refuses a default that cannot be read while it is known which file needs it.
      expressions(likeness, (_, type) -> Sql.nullOf(type), typed.file().stored().path());
      group = new Group(likeness, typed.positions());
      if (group.isLoaded()) {
        group.table = context.createTable(LoadedRows.definitions(likeness.columns(), group.needed));
      }
      groups.put(likeness, group);
    }
    return group;
  }

  /** The logical types of the leaves. A variant is one type, however it is shredded. */
  private static Stream<LogicalType> annotations(ParquetField field) {
    return field.isGroup() && field.logical() != LogicalType.Plain.VARIANT
        ? field.children().stream().flatMap(FileSet::annotations)
        : Stream.of(field.logical());
  }

  private List<String> expressions(
      Likeness likeness, BiFunction<Integer, Type, String> partition, String path) {
    return new Projection(request, likeness.loaded(), likeness.inPartition(), partition, path)
        .of(likeness.columns());
  }

  private Probe probe(RowFile file, Group group, String from, PartitionValues partition) {
    return new FileProbe(
        file,
        request,
        from,
        () ->
            expressions(
                group.likeness,
                (id, type) -> Constants.literal(valueOf(partition, id), type),
                file.stored().path()));
  }

  /**
   * The rows of some members, at least one. The columns are {@code file}, an index into the list;
   * {@code pos}; and {@code v0}, {@code v1} and so on for the requested fields.
   *
   * @param tellsFiles false if {@code file} is not going to be used
   */
  public String select(List<Member> members, boolean tellsFiles) throws SQLException {
    Map<Group, List<Integer>> indexes =
        IntStream.range(0, members.size())
            .boxed()
            .collect(
                Collectors.groupingBy(
                    i -> members.get(i).group, LinkedHashMap::new, Collectors.toList()));
    var union = new StringJoiner("\nUNION ALL\n");
    for (var group : indexes.entrySet()) {
      union.add(select(group.getKey(), group.getValue(), members, tellsFiles));
    }
    return union.toString();
  }

  private String select(Group group, List<Integer> indexes, List<Member> all, boolean tellsFiles)
      throws SQLException {
    var perFile = new PerFile<>(indexes, "g");
    List<String> values =
        expressions(
            group.likeness,
            (id, type) -> perFile.value(type, i -> valueOf(all.get(i).partition, id)),
            "");
    List<String> handles = indexes.stream().map(i -> all.get(i).handle).toList();
    String key = "CAST(f.file_index AS BIGINT)";
    String file;
    if (!tellsFiles) {
      file = "CAST(NULL AS BIGINT)";
    } else if (!group.isLoaded() && indexes.getLast() - indexes.getFirst() == indexes.size() - 1) {
      file = key + " + " + indexes.getFirst();
    } else {
      file = perFile.number(i -> Optional.of((long) i));
    }
    String from =
        group.isLoaded()
            ? group.table + " f" + perFile.join(key, i -> Integer.parseInt(handles.get(i)), context)
            : ParquetScan.of(handles, group.likeness.columns().size(), group.likeness.rows())
                + perFile.join(key, context);
    // A file that failed halfway, or that was left out later, may have rows in the table.
    boolean hasStrays = group.isLoaded() && handles.size() != group.loads.get();
    return "SELECT "
        + file
        + " AS file, f.file_row_number AS pos"
        + IntStream.range(0, values.size())
            .mapToObj(i -> ", " + values.get(i) + " AS v" + i)
            .collect(Collectors.joining())
        + " FROM "
        + from
        + (hasStrays ? " WHERE f.file_index IN (" + String.join(", ", handles) + ")" : "");
  }

  private static Optional<Value> valueOf(PartitionValues partition, int fieldId) {
    return partition.byFieldId().getOrDefault(fieldId, Optional.empty());
  }
}
