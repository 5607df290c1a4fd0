package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.metadata.Schemas;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.Schema;
import org.apache.iceberg.avro.AvroSchemaUtil;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Looks up the columns of one schema by id, and dropped columns in the other schemas. */
public final class Columns {
  private final Schemas schemas;
  private final Schema schema;
  private final Set<Integer> retyped;
  private final List<Column> neverNull;
  private final List<Column> decimals;
  private final Map<Integer, Column> prunable = new HashMap<>();

  /**
   * Leaves out columns whose type is not recognized or was changed illegally, since their files are
   * not to blame.
   */
  Columns(List<Schema> all, Schema schema, List<IllegalTypeChange> illegalChanges) {
    this.schemas = new Schemas(all, OptionalInt.of(schema.schemaId()));
    this.schema = schema;
    this.retyped =
        illegalChanges.stream().map(change -> change.column().id()).collect(Collectors.toSet());
    all.stream()
        .flatMap(each -> Column.allOf(each).stream())
        .flatMap(column -> byId(column.id()).stream())
        .filter(column -> column.isLeaf() && !column.repeated())
        .forEach(column -> prunable.put(column.id(), column));
    this.decimals =
        prunable.values().stream()
            .filter(column -> column.type().typeId() == Type.TypeID.DECIMAL)
            .toList();
    Set<Integer> required = new HashSet<>();
    collectRequired(schema.asStruct(), required);
    this.neverNull =
        Column.allOf(schema).stream().filter(column -> required.contains(column.id())).toList();
  }

  public Schema schema() {
    return schema;
  }

  public Optional<Column> byId(int id) {
    return retyped.contains(id)
        ? Optional.empty()
        : schemas.column(id).filter(Column::isRecognized);
  }

  /** Null for what lies in a list or a map, by whose bounds no engine skips files. */
  public @Nullable Column prunable(int id) {
    return prunable.get(id);
  }

  /** Whether the schema still has the column. What is in a dropped one is never read. */
  public boolean isCurrent(Column column) {
    return schema.findField(column.id()) != null;
  }

  public List<Column> decimals() {
    return decimals;
  }

  /** The required columns that lie in no list, map or optional struct. */
  public List<Column> neverNull() {
    return neverNull;
  }

  /** Whether some schema gave the field this name, in any case. */
  boolean wasEverNamed(int id, String name) {
    return schemas.all().stream()
        .map(each -> each.findField(id))
        .anyMatch(
            field ->
                field != null
                    && (field.name().equalsIgnoreCase(name)
                        || AvroSchemaUtil.makeCompatibleName(field.name()).equalsIgnoreCase(name)));
  }

  private static void collectRequired(Types.StructType struct, Set<Integer> ids) {
    for (Types.NestedField field : struct.fields()) {
      if (field.isRequired()) {
        ids.add(field.fieldId());
        if (field.type().isStructType()) {
          collectRequired(field.type().asStructType(), ids);
        }
      }
    }
  }
}
