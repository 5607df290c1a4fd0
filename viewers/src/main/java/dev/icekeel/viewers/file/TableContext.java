package dev.icekeel.viewers.file;

import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.metadata.Schemas;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** What a file's table adds to the file: names, transforms and its entry in a manifest. */
record TableContext(Schemas schemas, List<PartitionSpec> specs, Optional<ContentFile> recorded) {
  static final TableContext NONE =
      new TableContext(new Schemas(List.of(), OptionalInt.empty()), List.of(), Optional.empty());
}
