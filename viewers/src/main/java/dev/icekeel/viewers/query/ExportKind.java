package dev.icekeel.viewers.query;

import dev.icekeel.query.result.CsvRows;

/** The ways to save a result. */
enum ExportKind {
  PARQUET("Parquet", "parquet", CsvRows.Formulas.KEEP),
  SPREADSHEET("CSV for a spreadsheet", "csv", CsvRows.Formulas.ESCAPE),
  CSV("CSV with exact text", "csv", CsvRows.Formulas.KEEP),
  JSON("JSON", "json", CsvRows.Formulas.KEEP);

  final String title;
  final String extension;
  final CsvRows.Formulas formulas;

  ExportKind(String title, String extension, CsvRows.Formulas formulas) {
    this.title = title;
    this.extension = extension;
    this.formulas = formulas;
  }
}
