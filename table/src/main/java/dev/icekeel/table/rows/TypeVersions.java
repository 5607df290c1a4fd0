package dev.icekeel.table.rows;

import dev.icekeel.table.metadata.Schemas;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * The types that a table, or one of its fields, has had in all its schemas. They are indexed once,
 * so that matching a file costs the same however many schemas there are.
 */
final class TypeVersions {
  private static final TypeVersions NONE = new TypeVersions();

  private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<Integer, TypeVersions> fields = new HashMap<>();
  private final Map<String, Integer> latestIdByName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<Part, TypeVersions> parts = new HashMap<>();

  /** A list's element is the first of one, and a map's value the second of two. */
  private record Part(int position, int of) {}

  private TypeVersions() {}

  static TypeVersions of(Schemas schemas) {
    var root = new TypeVersions();
    schemas.all().forEach(schema -> root.add(schema.asStruct()));
    return root;
  }

  private void add(Type type) {
    List<Types.NestedField> inner = type.isNestedType() ? type.asNestedType().fields() : List.of();
    for (int i = 0; i < inner.size(); i++) {
      Types.NestedField field = inner.get(i);
      TypeVersions versions;
      if (type.isStructType()) {
        latestIdByName.put(field.name(), field.fieldId());
        versions = fields.computeIfAbsent(field.fieldId(), _ -> new TypeVersions());
      } else {
        versions = parts.computeIfAbsent(new Part(i, inner.size()), _ -> new TypeVersions());
      }
      versions.names.add(field.name());
      versions.add(field.type());
    }
  }

  /** Whether some schema has had this field. */
  boolean exists() {
    return !names.isEmpty();
  }

  /** Whether this field has ever had the name, in any case. */
  boolean wasCalled(String name) {
    return names.contains(name);
  }

  /** A field of this struct. */
  TypeVersions field(OptionalInt id) {
    return id.isPresent() ? fields.getOrDefault(id.getAsInt(), NONE) : NONE;
  }

  /** The id of the struct's field that last had a name, in any case. */
  Optional<Integer> lastCalled(String name) {
    return Optional.ofNullable(latestIdByName.get(name));
  }

  /** This list's element, or this map's key or value. */
  TypeVersions part(int position, int of) {
    return parts.getOrDefault(new Part(position, of), NONE);
  }
}
