package dev.icekeel.table.manifest;

/** The counts that a manifest entry can keep for each column. */
public enum Metric {
  SIZE(108, "column_sizes"),
  /** Nulls and NaNs included. */
  VALUES(109, "value_counts"),
  NULLS(110, "null_value_counts"),
  NANS(137, "nan_value_counts");

  private final int fieldId;
  private final String fieldName;

  Metric(int fieldId, String fieldName) {
    this.fieldId = fieldId;
    this.fieldName = fieldName;
  }

  int fieldId() {
    return fieldId;
  }

  /** The map's name in a manifest. */
  public String fieldName() {
    return fieldName;
  }
}
