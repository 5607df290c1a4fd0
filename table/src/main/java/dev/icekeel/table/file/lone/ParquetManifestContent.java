package dev.icekeel.table.file.lone;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A manifest that is stored as Parquet: what it lists, and the structure of the file. */
public record ParquetManifestContent(Description manifest, ParquetContent structure)
    implements Contents {
  @Override
  public Description describe() {
    Map<String, DescriptionCell> facts = new LinkedHashMap<>(manifest.facts());
    facts.put("Stored as", DescriptionCells.words("Parquet"));
    List<Section> sections = new ArrayList<>(manifest.sections());
    sections.add(structure.rowGroups());
    return new Description(Collections.unmodifiableMap(facts), List.copyOf(sections));
  }
}
