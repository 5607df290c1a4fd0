package dev.icekeel.query.trino;

import dev.icekeel.catalog.TableName;
import dev.icekeel.query.sql.Sql;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a table is called in Trino, which takes a nested namespace as one schema with dots. */
public record TrinoNames(Optional<String> catalog, Optional<String> schema, String name) {
  /** A table that was opened by its folder has its name in Trino from {@code trino.table}. */
  public static TrinoNames of(Map<String, String> properties, TableName own) {
    TableName name =
        own.namespace().isEmpty()
            ? TrinoServer.value(properties, "table").map(TableName::parse).orElse(own)
            : own;
    return new TrinoNames(
        TrinoServer.value(properties, "catalog"),
        Optional.of(String.join(".", name.namespace())).filter(schema -> !schema.isEmpty()),
        name.name());
  }

  /** Quoted and qualified as far as is known, with a suffix such as {@code $snapshots}. */
  public String table(String suffix) {
    return Stream.of(schema.flatMap(_ -> catalog), schema, Optional.of(name + suffix))
        .flatMap(Optional::stream)
        .map(Sql::identifier)
        .collect(Collectors.joining("."));
  }
}
