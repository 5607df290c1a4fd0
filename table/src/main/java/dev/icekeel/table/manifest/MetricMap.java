package dev.icekeel.table.manifest;

import dev.icekeel.table.avro.AvroCursor;
import dev.icekeel.table.avro.AvroRecords;
import dev.icekeel.table.avro.AvroShape;
import dev.icekeel.table.avro.PairTest;
import dev.icekeel.table.value.Bytes;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** One of an entry's six maps from field id to a count or a bound, read in place. */
final class MetricMap {
  private final AvroShape field;
  private final AvroShape item;
  private final boolean keyedByText;
  private final AvroShape key;
  private final AvroShape value;

  private MetricMap(AvroShape field, boolean keyedByText, AvroShape key, AvroShape value) {
    this.field = field;
    this.item = field.item();
    this.keyedByText = keyedByText;
    this.key = key;
    this.value = value;
  }

  /** Null if the manifest has no such map. */
  static @Nullable MetricMap find(
      FieldLookup lookup, AvroShape file, int id, String name, Set<Schema.Type> valueTypes) {
    AvroShape field = lookup.optional(file, FieldLookup.ARRAY_OR_MAP, id, name);
    if (field == null) {
      return null;
    }
    AvroShape item = field.item();
    if (field.valueType() == Schema.Type.MAP) {
      return new MetricMap(field, true, item, lookup.requireType(item, valueTypes, name));
    }
    List<AvroShape> pair = item.fields();
    if (pair.size() != 2) {
      return null;
    }
    return new MetricMap(
        field,
        false,
        lookup.requireType(pair.get(0), FieldLookup.NUMBER, name),
        lookup.requireType(pair.get(1), valueTypes, name));
  }

  OptionalLong count(AvroRecords records, int record, int fieldId) {
    AvroCursor cursor = seek(records, record, fieldId);
    return cursor == null ? OptionalLong.empty() : OptionalLong.of(cursor.readLong());
  }

  Optional<Bytes> bound(AvroRecords records, int record, int fieldId) {
    AvroCursor cursor = seek(records, record, fieldId);
    return cursor == null ? Optional.empty() : Optional.of(cursor.readBytes(value));
  }

  Optional<Map<Integer, Long>> counts(AvroRecords records, int record) {
    return all(records, record, AvroCursor::readLong);
  }

  /** Adds each count to a summary, without making a map. */
  void summarize(AvroRecords records, int record, LongSummaryStatistics summary) {
    AvroCursor cursor = records.at(record, field);
    if (cursor == null) {
      return;
    }
    for (int count = cursor.readItemCount(); count > 0; count = cursor.readItemCount()) {
      for (int i = 0; i < count; i++) {
        if (keyedByText || cursor.enter(item)) {
          readKey(cursor);
          if (cursor.enter(value)) {
            summary.accept(cursor.readLong());
          }
        }
      }
    }
  }

  Optional<Map<Integer, Bytes>> bounds(AvroRecords records, int record) {
    return all(records, record, cursor -> cursor.readBytes(value));
  }

  boolean allPairsPass(AvroRecords records, int record, MetricMap other, PairTest test) {
    AvroCursor cursor = records.at(record, field);
    AvroCursor otherCursor = records.at(record, other.field);
    return cursor != null
        && otherCursor != null
        && cursor.allPairsPass(field, otherCursor, other.field, test);
  }

  private @Nullable AvroCursor seek(AvroRecords records, int record, int fieldId) {
    AvroCursor cursor = records.at(record, field);
    if (cursor == null) {
      return null;
    }
    for (int count = cursor.readItemCount(); count > 0; count = cursor.readItemCount()) {
      for (int i = 0; i < count; i++) {
        if (keyedByText || cursor.enter(item)) {
          if (readKey(cursor) == fieldId) {
            return cursor.enter(value) ? cursor : null;
          }
          cursor.skip(value);
        }
      }
    }
    return null;
  }

  private <T> Optional<Map<Integer, T>> all(
      AvroRecords records, int record, Function<AvroCursor, T> reader) {
    AvroCursor cursor = records.at(record, field);
    if (cursor == null) {
      return Optional.empty();
    }
    int count = cursor.readItemCount();
    var values = new ByFieldId<T>(count);
    for (; count > 0; count = cursor.readItemCount()) {
      for (int i = 0; i < count; i++) {
        if (keyedByText || cursor.enter(item)) {
          int id = readKey(cursor);
          if (cursor.enter(value)) {
            values.add(id, reader.apply(cursor));
          }
        }
      }
    }
    return Optional.of(values.finished());
  }

  /** The field id, or -1, which no column has, for a key that is null or no number. */
  private int readKey(AvroCursor cursor) {
    if (keyedByText) {
      String text = cursor.readString();
      return text.matches("\\d{1,10}") ? (int) Long.parseLong(text) : -1;
    }
    return cursor.enter(key) ? (int) cursor.readLong() : -1;
  }
}
