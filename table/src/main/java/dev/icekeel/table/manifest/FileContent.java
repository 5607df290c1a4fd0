package dev.icekeel.table.manifest;

/** What a file in a manifest holds. A deletion vector counts as position deletes. */
public enum FileContent {
  DATA,
  POSITION_DELETES,
  EQUALITY_DELETES,
  UNKNOWN
}
