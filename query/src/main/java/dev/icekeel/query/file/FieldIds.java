package dev.icekeel.query.file;

import dev.icekeel.table.Table;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.metadata.Schemas;
import dev.icekeel.table.work.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Gives field ids to the columns of files that were written without them. */
public final class FieldIds {
  private static final String MAPPING = "schema.name-mapping.default";
  private static final Pattern HIVE_PLACEHOLDER = Pattern.compile("_col(\\d{1,6})");

  private static final int NAMES_SHOWN = 12;

  private final Table table;
  private final Consumer<String> notices;
  private final Map<Key, List<FileColumn>> known = new ConcurrentHashMap<>();

  private record Key(List<FileColumn> columns, Set<Integer> inPartition) {}

  public FieldIds(Table table, Consumer<String> notices) {
    this.table = table;
    this.notices = notices;
  }

  /** A partition's value comes before a column that is found only by its name. */
  public RowFile assign(RowFile file, Set<Integer> inPartition) {
    return file.with(
        known.computeIfAbsent(
            new Key(file.columns(), inPartition), key -> assign(key, file.stored().path())));
  }

  private List<FileColumn> assign(Key key, String path) {
    if (!lacksIds(key.columns())) {
      return key.columns();
    }
    String mapping = table.metadata().properties().get(MAPPING);
    if (mapping != null) {
      MappedFields names = parse(mapping, path);
      List<FileColumn> mapped = mapped(key.columns(), names, key.inPartition());
      if (!fitsSchemas(mapped, 0)) {
        return byName(key, path, "the table's name mapping does not fit its schema");
      }
      noteUnmapped(mapped(key.columns(), names, Set.of()), path);
      return mapped;
    }
    if (key.columns().stream().anyMatch(column -> column.id().isPresent())
        && !lacksNestedIds(key.columns())) {
      // A column that its writer gave no id, beside others that have one, is not the table's.
      return key.columns();
    }
    return byName(key, path, "the table has no name mapping");
  }

  /** The specification reads nulls in their place, which would otherwise pass for the data. */
  private void noteUnmapped(List<FileColumn> columns, String path) {
    List<String> unmapped =
        Stream.concat(
                columns.stream(),
                columns.stream()
                    .flatMap(FileColumn::tree)
                    .filter(
                        column ->
                            column.id().isPresent() && column.shape() instanceof FileColumn.Struct)
                    .flatMap(struct -> struct.children().stream()))
            .filter(column -> column.id().isEmpty())
            .map(FileColumn::name)
            .limit(NAMES_SHOWN)
            .toList();
    if (!unmapped.isEmpty()) {
      notices.accept(
          "Files such as "
              + FileNames.of(path)
              + " have columns with no field id that the table's name mapping does not name, letter for letter. These were not read: "
              + String.join(", ", unmapped)
              + ".");
    }
  }

  /** A mapping that puts a field at another depth than it has would make columns read as null. */
  private boolean fitsSchemas(List<FileColumn> columns, int depth) {
    Schemas schemas = table.metadata().schemas();
    return columns.stream()
        .allMatch(
            column ->
                column.id().stream()
                        .allMatch(
                            id ->
                                schemas
                                    .column(id)
                                    .map(known -> known.depth() == depth)
                                    .orElse(true))
                    && fitsSchemas(column.children(), depth + 1));
  }

  private List<FileColumn> byName(Key key, String path, String reason) {
    List<Type> roots =
        table.metadata().schemas().all().stream().<Type>map(Schema::asStruct).toList();
    List<FileColumn> guessed = byName(key.columns(), roots, key.inPartition(), path);
    notices.accept(
        "Files such as "
            + FileNames.of(path)
            + " have no field ids and "
            + reason
            + ", so their columns were matched by name.");
    return guessed;
  }

  private static boolean lacksIds(List<FileColumn> fields) {
    return fields.stream().anyMatch(field -> field.id().isEmpty()) || lacksNestedIds(fields);
  }

  /** Whether a struct has no id on any field. Lists and maps need none inside. */
  private static boolean lacksNestedIds(List<FileColumn> fields) {
    return fields.stream()
        .flatMap(FileColumn::tree)
        .anyMatch(
            column ->
                column.shape() instanceof FileColumn.Struct struct
                    && struct.fields().stream().allMatch(field -> field.id().isEmpty()));
  }

  private MappedFields parse(String mapping, String path) {
    try {
      return NameMappingParser.fromJson(mapping).asMappedFields();
    } catch (RuntimeException e) {
      throw Damage.corrupt(
              path,
              "has no field ids, and the table's "
                  + MAPPING
                  + " cannot be read: "
                  + Refusal.reasonOf(e))
          .exception();
    }
  }

  private static List<FileColumn> mapped(
      List<FileColumn> fields, @Nullable MappedFields names, Set<Integer> inPartition) {
    return fields.stream().map(field -> mapped(field, field.name(), names, inPartition)).toList();
  }

  private static FileColumn mapped(
      FileColumn column, String name, @Nullable MappedFields names, Set<Integer> inPartition) {
    Optional<MappedField> match =
        Optional.ofNullable(names).stream()
            .flatMap(level -> level.fields().stream())
            .filter(field -> field.names().contains(name))
            .findFirst();
    MappedFields inner = match.map(MappedField::nestedMapping).orElse(null);
    List<FileColumn> children =
        switch (column.shape()) {
          case FileColumn.ListOf list ->
              List.of(mapped(list.element(), "element", inner, inPartition));
          case FileColumn.MapOf map ->
              List.of(
                  mapped(map.key(), "key", inner, inPartition),
                  mapped(map.value(), "value", inner, inPartition));
          default -> mapped(column.children(), inner, inPartition);
        };
    return column.with(idOf(column, match.map(MappedField::id), inPartition), children);
  }

  /**
   * The specification would read nulls, and Iceberg Java goes by position or by today's names. Here
   * each column must bear a name that exactly one field has ever had.
   */
  private static List<FileColumn> byName(
      List<FileColumn> columns, List<Type> parents, Set<Integer> inPartition, String path) {
    List<Types.StructType> structs =
        parents.stream().filter(Type::isStructType).map(Type::asStructType).toList();
    if (structs.isEmpty()) {
      return columns;
    }
    List<FileColumn> result = new ArrayList<>();
    for (FileColumn column : columns) {
      List<Types.NestedField> matches = namesakes(column, structs);
      if (matches.isEmpty() && holdsEveryField(columns, structs, inPartition)) {
        // It cannot be a field under an earlier name, so it is not the table's.
        result.add(column);
        continue;
      }
      if (column.id().isEmpty()
          && matches.stream().map(Types.NestedField::fieldId).distinct().count() != 1) {
        throw Damage.unsupported(
                path,
                "has no field ids, and its column "
                    + column.name()
                    + " bears the name of "
                    + (matches.isEmpty() ? "no field" : "several fields")
                    + "; the table needs a "
                    + MAPPING)
            .exception();
      }
      List<Type> types = matches.stream().map(Types.NestedField::type).toList();
      result.add(
          column.with(
              idOf(
                  column,
                  matches.stream().findFirst().map(Types.NestedField::fieldId),
                  inPartition),
              childrenByName(column, types, inPartition, path)));
    }
    return result;
  }

  private static boolean holdsEveryField(
      List<FileColumn> columns, List<Types.StructType> structs, Set<Integer> inPartition) {
    Set<Integer> held =
        columns.stream()
            .flatMap(column -> namesakes(column, structs).stream())
            .map(Types.NestedField::fieldId)
            .collect(Collectors.toSet());
    return structs.stream()
        .flatMap(struct -> struct.fields().stream())
        .allMatch(field -> held.contains(field.fieldId()) || inPartition.contains(field.fieldId()));
  }

  private static List<FileColumn> childrenByName(
      FileColumn column, List<Type> types, Set<Integer> inPartition, String path) {
    List<FileColumn> children = column.children();
    if (column.shape() instanceof FileColumn.Struct) {
      return byName(children, types, inPartition, path);
    }
    List<FileColumn> result = new ArrayList<>();
    for (FileColumn child : children) {
      List<Type> inner =
          types.stream()
              .filter(
                  type ->
                      type.isNestedType() && type.asNestedType().fields().size() == children.size())
              .map(type -> type.asNestedType().fields().get(result.size()).type())
              .toList();
      result.add(child.with(child.id(), childrenByName(child, inner, inPartition, path)));
    }
    return result;
  }

  private static List<Types.NestedField> namesakes(
      FileColumn column, List<Types.StructType> structs) {
    Matcher placeholder = HIVE_PLACEHOLDER.matcher(column.name());
    List<Predicate<Types.NestedField>> tests =
        column.id().isPresent()
            ? List.of(field -> column.hasId(field.fieldId()))
            : List.of(
                field -> field.name().equals(column.name()),
                field -> field.name().equalsIgnoreCase(column.name()),
                field ->
                    placeholder.matches()
                        && structs.getFirst().fields().indexOf(field)
                            == Integer.parseInt(placeholder.group(1)));
    return tests.stream()
        .map(
            test ->
                structs.stream().flatMap(struct -> struct.fields().stream()).filter(test).toList())
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private static OptionalInt idOf(
      FileColumn column, Optional<Integer> byName, Set<Integer> inPartition) {
    return column.id().isPresent()
        ? column.id()
        : byName
            .filter(id -> !inPartition.contains(id))
            .map(OptionalInt::of)
            .orElse(OptionalInt.empty());
  }
}
