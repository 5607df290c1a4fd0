package dev.icekeel.catalog;

import dev.icekeel.table.work.Refusal;
import java.util.Map;

/** A catalog lists a table but fails to load it. Its folder may still open. */
public final class TableNotLoaded extends Refusal {
  private final String folder;
  private final Map<String, String> storeProperties;

  public TableNotLoaded(String reason, String folder, Map<String, String> storeProperties) {
    super(
        reason + " Its folder may still open, with your own credentials for the store: " + folder);
    this.folder = folder;
    this.storeProperties = Map.copyOf(storeProperties);
  }

  public String folder() {
    return folder;
  }

  /** The settings with which to open {@link #folder()}. */
  public Map<String, String> storeProperties() {
    return storeProperties;
  }
}
