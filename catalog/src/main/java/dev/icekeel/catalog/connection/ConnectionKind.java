package dev.icekeel.catalog.connection;

import java.util.List;
import java.util.stream.Stream;

/** The kinds of connection, with presets for well-known REST catalogs. Their names are saved. */
public enum ConnectionKind {
  REST(
      "REST catalog",
      "Any server that speaks Iceberg’s REST protocol.",
      rest(
          Choice.ANY_SIGN_IN,
          "https://catalog.example.com",
          Field.optional("warehouse", "Warehouse", "If the catalog has several"))),
  POLARIS(
      "Apache Polaris",
      "Polaris, or Snowflake Open Catalog.",
      rest(
          Choice.POLARIS_SIGN_IN,
          "http://localhost:8181/api/catalog",
          Field.required("warehouse", "Catalog name", ""))),
  LAKEKEEPER(
      "Lakekeeper",
      "With OAuth2, give your identity provider’s token URL.",
      rest(
          Choice.OPEN_SIGN_IN,
          "http://localhost:8181/catalog",
          Field.required("warehouse", "Warehouse", ""))),
  UNITY(
      "Unity Catalog",
      "Its Iceberg endpoint ends in /iceberg-rest at Databricks, and in /iceberg elsewhere.",
      rest(
          Choice.TOKEN_SIGN_IN,
          "https://HOST/api/2.1/unity-catalog/iceberg-rest",
          Field.required("warehouse", "Catalog name", ""))),
  NESSIE_REST(
      "Nessie (Iceberg REST)",
      "Add /BRANCH to the address for a branch other than the default.",
      rest(
          Choice.OPEN_SIGN_IN,
          "http://localhost:19120/iceberg",
          Field.optional("warehouse", "Warehouse", "The default one"))),
  NESSIE(
      "Nessie",
      "Nessie’s own API, on any branch or tag.",
      List.of(
          Section.catalog(
              Choice.OPEN_SIGN_IN,
              Field.required("uri", "Address", "http://localhost:19120/api/v2"),
              Field.optional("ref", "Reference", "The default branch")),
          Section.storage(Choice.STORE_IDENTITY))),
  S3_TABLES(
      "Amazon S3 Tables",
      "A table bucket, through its Iceberg REST endpoint.",
      List.of(
          Section.catalog(
              Choice.AWS_IDENTITY,
              Field.required(
                  "uri",
                  "Table bucket ARN",
                  "arn:aws:s3tables:us-east-1:123456789012:bucket/lake")))),
  GLUE(
      "AWS Glue",
      "The Iceberg tables of a Glue Data Catalog.",
      List.of(
          Section.catalog(
              Choice.AWS_IDENTITY,
              Field.required("client.region", "Region", "us-east-1"),
              Field.optional("glue.id", "Catalog ID", "Your own account’s")))),
  GLUE_REST(
      "AWS Glue (Iceberg REST)",
      "Glue’s REST endpoint, which also serves S3 Tables and Lake Formation.",
      List.of(
          Section.catalog(
              Choice.AWS_IDENTITY,
              Field.required("client.region", "Region", "us-east-1"),
              Field.optional("warehouse", "Catalog ID", "123456789012:s3tablescatalog/lake")))),
  POSTGRESQL(
      "PostgreSQL or pg_lake",
      "A JDBC catalog. The role needs only SELECT on iceberg_tables.",
      List.of(
          Section.catalog(
              Field.required("uri", "Address", "postgresql://localhost:5432/lake"),
              Field.optional("jdbc.user", "User", ""),
              Field.optional("jdbc.password", "Password", ""),
              Field.optional("catalog", "Catalog name", "If the database holds several")),
          Section.storage(Choice.STORE_IDENTITY))),
  SQLITE(
      "SQLite",
      "A catalog in a file, whose tables may be in a bucket.",
      List.of(
          Section.catalog(
              Field.required("uri", "File", "~/warehouse/catalog.db"),
              Field.optional("catalog", "Catalog name", "If the database holds several")),
          Section.storage(Choice.STORE_IDENTITY))),
  BUCKET(
      "Bucket, no catalog",
      "Finds the tables below a bucket or prefix, even those that a catalog has lost.",
      List.of(
          new Section(
              "Where to look",
              List.of(Field.required("uri", "Location", "s3://bucket/warehouse")),
              List.of()),
          Section.storage(Choice.STORE_IDENTITY)));

  private final String label;
  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // Records and List.of all the way down.
  private final List<Section> sections;

  ConnectionKind(String label, String description, List<Section> sections) {
    this.label = label;
    this.description = description;
    this.sections = Stream.concat(sections.stream(), Stream.of(Section.trino())).toList();
  }

  private static List<Section> rest(Choice signIn, String address, Field warehouse) {
    return List.of(
        Section.catalog(signIn, Field.required("uri", "Address", address), warehouse),
        Section.storage(Choice.VENDED_IDENTITY));
  }

  public String label() {
    return label;
  }

  public String description() {
    return description;
  }

  public List<Section> sections() {
    return sections;
  }
}
