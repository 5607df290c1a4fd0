package dev.icekeel.app.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.icekeel.table.file.lone.Description;
import dev.icekeel.table.file.lone.DescriptionCell;
import dev.icekeel.table.file.lone.Section;
import dev.icekeel.table.value.Value;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Writes a file's description as JSON fields, named in camel case after its labels. */
final class DescriptionJson {
  private final JsonGenerator json;

  DescriptionJson(JsonGenerator json) {
    this.json = json;
  }

  void writeFields(Description description) throws IOException {
    for (var fact : description.facts().entrySet()) {
      json.writeFieldName(key(fact.getKey()));
      write(fact.getValue());
    }
    for (Section section : description.sections()) {
      writeField(section);
    }
  }

  private void writeField(Section section) throws IOException {
    List<String> keys = section.headings().stream().map(DescriptionJson::key).toList();
    json.writeArrayFieldStart(key(section.title()));
    for (Section.Row row : section.rows()) {
      json.writeStartObject();
      for (int i = 0; i < keys.size(); i++) {
        json.writeFieldName(keys.get(i));
        write(row.cells().get(i));
      }
      Optional<Section> details = row.details().get();
      if (details.isPresent()) {
        writeField(details.get());
      }
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void write(DescriptionCell cell) throws IOException {
    switch (cell) {
      case DescriptionCell.Absent _ -> json.writeNull();
      case DescriptionCell.Words _,
          DescriptionCell.Code _,
          DescriptionCell.Location _,
          DescriptionCell.SnapshotId _ ->
          json.writeString(cell.text());
      case DescriptionCell.Count _, DescriptionCell.Size _, DescriptionCell.Exact _ ->
          json.writeNumber(cell.magnitude().orElseThrow());
      case DescriptionCell.Flag(boolean set) -> json.writeBoolean(set);
      case DescriptionCell.Time(Instant instant) -> json.writeString(instant.toString());
      case DescriptionCell.Decoded(Value value) -> write(value);
      case DescriptionCell.Several(List<DescriptionCell> cells) -> {
        json.writeStartArray();
        for (DescriptionCell element : cells) {
          write(element);
        }
        json.writeEndArray();
      }
      case DescriptionCell.Pairs(Map<String, DescriptionCell> cells) -> {
        json.writeStartObject();
        for (var pair : cells.entrySet()) {
          json.writeFieldName(pair.getKey());
          write(pair.getValue());
        }
        json.writeEndObject();
      }
    }
  }

  private void write(Value value) throws IOException {
    switch (value) {
      case Value.Bool(boolean set) -> json.writeBoolean(set);
      case Value.Integral(long number) -> json.writeNumber(number);
      case Value.Float32(float number) -> json.writeNumber(number);
      case Value.Float64(double number) -> json.writeNumber(number);
      case Value.Decimal(BigDecimal number) -> json.writeNumber(number);
      case Value.Timestamp _ ->
          json.writeString(value.text().replace(" UTC", "Z").replace(' ', 'T'));
      default -> json.writeString(value.text());
    }
  }

  private static String key(String label) {
    return Pattern.compile(" (.)")
        .matcher(label.toLowerCase(Locale.ROOT))
        .replaceAll(word -> word.group(1).toUpperCase(Locale.ROOT));
  }
}
