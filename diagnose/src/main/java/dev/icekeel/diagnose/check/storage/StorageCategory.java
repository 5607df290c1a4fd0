package dev.icekeel.diagnose.check.storage;

import java.util.Locale;

/** Why a file is in the store. */
public enum StorageCategory {
  CURRENT("Current snapshot"),
  PINNED("Pinned by a branch or tag"),
  HISTORY("History only"),
  METADATA("Metadata"),
  UNREFERENCED("Unreferenced");

  private final String title;

  StorageCategory(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
