package dev.icekeel.table.file.parquet;

import static java.util.Objects.requireNonNull;

import dev.icekeel.table.io.Damage;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.parquet.format.SchemaElement;

/** Rebuilds the schema's tree from the footer's depth-first list. */
final class SchemaTree {
  private static final int MAX_DEPTH = 200;

  private final String file;
  private final Iterator<SchemaElement> elements;

  private SchemaTree(String file, Iterator<SchemaElement> elements) {
    this.file = file;
    this.elements = elements;
  }

  static ParquetField build(String file, List<SchemaElement> elements) {
    var tree = new SchemaTree(file, elements.iterator());
    return tree.field(tree.next(), List.of());
  }

  private SchemaElement next() {
    if (!elements.hasNext()) {
      throw Damage.corrupt(file, "has a Parquet schema that ends early").exception();
    }
    return elements.next();
  }

  private ParquetField field(SchemaElement element, List<String> path) {
    if (path.size() > MAX_DEPTH) {
      throw Damage.unsupported(file, "nests columns deeper than the limit of " + MAX_DEPTH)
          .exception();
    }
    List<ParquetField> children = new ArrayList<>();
    for (int i = 0; i < element.getNum_children(); i++) {
      SchemaElement child = next();
      children.add(field(child, Stream.concat(path.stream(), Stream.of(child.getName())).toList()));
    }
    Optional<ParquetField.Physical> physical =
        Optional.ofNullable(element.getType())
            .filter(_ -> children.isEmpty() && !path.isEmpty())
            .map(type -> ParquetField.Physical.valueOf(type.name()));
    return new ParquetField(
        requireNonNull(element.getName()),
        path,
        // Old Arrow releases wrote -1 for "no id".
        element.isSetField_id() && element.getField_id() >= 0
            ? OptionalInt.of(element.getField_id())
            : OptionalInt.empty(),
        element.isSetRepetition_type()
            ? ParquetField.Repetition.valueOf(requireNonNull(element.getRepetition_type()).name())
            : ParquetField.Repetition.REQUIRED,
        physical,
        physical.orElse(null) == ParquetField.Physical.FIXED_LEN_BYTE_ARRAY
            ? element.getType_length()
            : 0,
        Annotations.of(element),
        List.copyOf(children));
  }
}
