package dev.icekeel.query;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Defaults that Iceberg Java's parser rejects, and with them the whole table. */
class DefaultsTest {
  @TempDir Path folder;

  @Test
  void otherSpellingsOfAValueAreRead() throws IOException {
    TestTable table =
        with(
            """
        [{"id": 2, "type": "double", "initial-default": 1},
         {"id": 3, "type": "float", "initial-default": "NaN"},
         {"id": 4, "type": "decimal(9,2)", "initial-default": "1.5"},
         {"id": 5, "type": "timestamp", "initial-default": "2020-01-02"},
         {"id": 6, "type": "timestamptz", "initial-default": "2020-01-02 03:04:05+02"},
         {"id": 7, "type": "timestamp", "write-default": "CURRENT_TIMESTAMP"}]""");

    assertThat(Queries.answer(table, "FROM t"))
        .containsExactly("1|1.0|NaN|1.50|2020-01-02 00:00:00|2020-01-02 01:04:05+00|NULL");
  }

  @Test
  void listsMapsAndStructsHaveDefaults() throws IOException {
    TestTable table =
        with(
            """
        [{"id": 2, "initial-default": ["2020-01-02", null],
          "type": {"type": "list", "element-id": 20, "element": "date", "element-required": false}},
         {"id": 3, "initial-default": {"keys": [], "values": []},
          "type": {"type": "map", "key-id": 30, "key": "string", "value-id": 31, "value": "int", "value-required": true}},
         {"id": 4, "initial-default": {"keys": ["it's"], "values": [7]},
          "type": {"type": "map", "key-id": 40, "key": "string", "value-id": 41, "value": "int", "value-required": true}},
         {"id": 5, "initial-default": {"50": 4}, "type": {"type": "struct", "fields": [
           {"id": 50, "name": "a", "type": "int", "required": false, "initial-default": 3},
           {"id": 51, "name": "b", "type": "int", "required": false, "initial-default": 9}]}}]""");

    assertThat(Queries.answer(table, "FROM t"))
        .containsExactly("1|[\"2020-01-02\", null]|{}|{\"it's\": 7}|{\"a\": 4, \"b\": 9}");
  }

  @Test
  void aMalformedDefaultSpoilsOnlyItsColumn() throws IOException {
    TestTable table =
        with("[{\"id\": 2, \"type\": \"decimal(9,2)\", \"initial-default\": \"1.005\"}]");

    assertThat(Queries.answer(table, "SELECT id FROM t")).containsExactly("1");
    assertThatThrownBy(() -> Queries.answer(table, "FROM t"))
        .hasMessageContaining("c2, whose default");
  }

  /** A table with one row, from before these fields were added. */
  private TestTable with(String fields) throws IOException {
    TestTable table =
        TestTable.in(folder).schema("id long").formatVersion(3).create().append(row(1));
    JsonNode added = new ObjectMapper().readTree(fields);
    added.forEach(
        field -> ((ObjectNode) field).put("name", "c" + field.get("id")).put("required", false));
    Damage.to(table)
        .editMetadata(json -> ((ArrayNode) json.at("/schemas/0/fields")).addAll((ArrayNode) added));
    return table;
  }
}
