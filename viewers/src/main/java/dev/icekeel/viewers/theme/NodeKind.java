package dev.icekeel.viewers.theme;

import dev.icekeel.table.manifest.ContentFile;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;
import org.kordamp.ikonli.material2.Material2AL;
import org.kordamp.ikonli.material2.Material2MZ;
import org.kordamp.ikonli.material2.Material2OutlinedAL;
import org.kordamp.ikonli.material2.Material2OutlinedMZ;

/** The name, colour and icon of each kind of node, the same in every tree, list and header. */
public enum NodeKind {
  CATALOG("Catalog", Material2OutlinedAL.DNS, Tone.NEUTRAL),
  NAMESPACE("Namespace", Material2OutlinedAL.FOLDER, Tone.NEUTRAL),
  TABLE("Table", Material2OutlinedMZ.TABLE_CHART, Tone.ACCENT),
  VIEW("View", Material2OutlinedMZ.VISIBILITY, Tone.TEAL),
  METADATA_FILE("Metadata file", Material2OutlinedAL.DESCRIPTION, Tone.NEUTRAL),
  SCHEMA("Schema", Material2OutlinedAL.ACCOUNT_TREE, Tone.NEUTRAL),
  PARTITION_SPEC("Partition spec", Material2OutlinedAL.DASHBOARD, Tone.NEUTRAL),
  SORT_ORDER("Sort order", Material2OutlinedMZ.SORT, Tone.NEUTRAL),
  COLUMN("Column", Material2OutlinedMZ.VIEW_COLUMN, Tone.NEUTRAL),
  SNAPSHOT("Snapshot", Material2MZ.TRIP_ORIGIN, Tone.PURPLE),
  BRANCH("Branch", Material2OutlinedAL.CALL_SPLIT, Tone.ACCENT),
  TAG("Tag", Material2OutlinedAL.LOCAL_OFFER, Tone.NEUTRAL),
  MANIFEST_LIST("Manifest list", Material2OutlinedAL.LAYERS, Tone.ACCENT),
  MANIFEST("Manifest", Material2OutlinedAL.LIST_ALT, Tone.TEAL),
  DATA_FILE("Data file", Material2AL.INSERT_DRIVE_FILE, Tone.SUCCESS),
  POSITION_DELETES("Position delete file", Material2AL.INDETERMINATE_CHECK_BOX, Tone.DANGER),
  EQUALITY_DELETES("Equality delete file", Material2MZ.REMOVE_CIRCLE, Tone.DANGER),
  DELETION_VECTOR("Deletion vector", Material2AL.GRAIN, Tone.DANGER),
  STATISTICS_FILE("Statistics file", Material2OutlinedAL.INSERT_CHART, Tone.NEUTRAL),
  /** Any other file, such as one opened on its own. */
  FILE("File", Material2OutlinedAL.INSERT_DRIVE_FILE, Tone.NEUTRAL),
  /** A row that stands for several others, such as "13 older snapshots". */
  GROUP("Group", Material2OutlinedAL.FOLDER, Tone.NEUTRAL),
  ERROR("Error", Material2AL.ERROR, Tone.DANGER);

  private final String title;
  private final String glyph;
  private final Tone tone;

  NodeKind(String title, Ikon glyph, Tone tone) {
    this.title = title;
    this.glyph = glyph.getDescription();
    this.tone = tone;
  }

  public static NodeKind of(ContentFile file) {
    if (file.isDeletionVector()) {
      return DELETION_VECTOR;
    }
    return switch (file.content()) {
      case DATA -> DATA_FILE;
      case POSITION_DELETES -> POSITION_DELETES;
      case EQUALITY_DELETES -> EQUALITY_DELETES;
      default -> FILE;
    };
  }

  public String title() {
    return title;
  }

  public FontIcon icon() {
    FontIcon icon = Icons.of(glyph, tone);
    icon.setAccessibleText(title);
    return icon;
  }
}
