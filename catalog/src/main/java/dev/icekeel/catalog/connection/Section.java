package dev.icekeel.catalog.connection;

import java.util.List;

/** A part of a connection's form: fields, then choices. */
public record Section(String title, List<Field> fields, List<Choice> choices) {
  static Section catalog(Choice signIn, Field... fields) {
    return new Section("Catalog", List.of(fields), List.of(signIn));
  }

  static Section catalog(Field... fields) {
    return new Section("Catalog", List.of(fields), List.of());
  }

  static Section trino() {
    return new Section(
        "Trino (optional, for queries too large for this machine)",
        List.of(
            Field.optional("trino.uri", "Server", "https://trino.example.com:8443"),
            Field.optional("trino.catalog", "Catalog in Trino", "iceberg"),
            Field.optional("trino.user", "Trino user", "Your login name"),
            Field.optional("trino.password", "Trino password", "")),
        List.of());
  }

  static Section storage(Choice identity) {
    String unset =
        identity.equals(Choice.VENDED_IDENTITY)
            ? "As the catalog says"
            : "Empty for AWS, or http://localhost:9000";
    return new Section(
        "Storage (S3)",
        List.of(
            Field.optional("s3.endpoint", "Endpoint", unset),
            Field.optional("client.region", "Region", "Found by itself")),
        List.of(Choice.ADDRESSING, identity));
  }
}
