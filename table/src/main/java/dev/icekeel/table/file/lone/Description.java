package dev.icekeel.table.file.lone;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** All that decoded of a file, in a shape that {@code dump} and the window both show. */
public record Description(Map<String, DescriptionCell> facts, List<Section> sections) {

  static final class Builder {
    private final Map<String, DescriptionCell> facts = new LinkedHashMap<>();
    private final List<Section> sections = new ArrayList<>();

    Builder fact(String name, DescriptionCell value) {
      facts.put(name, value);
      return this;
    }

    Builder section(Section section) {
      sections.add(section);
      return this;
    }

    Description build() {
      return new Description(Collections.unmodifiableMap(facts), List.copyOf(sections));
    }
  }
}
