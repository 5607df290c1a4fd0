package dev.icekeel.app.cli;

import dev.icekeel.table.AsOf;
import dev.icekeel.table.Table;
import dev.icekeel.table.TableState;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The mixin for {@code --at}. */
final class AtOption {
  @Option(
      names = "--at",
      paramLabel = "REF",
      description = "A snapshot id, a branch, a tag or a time.")
  private @Nullable String ref;

  Optional<String> text() {
    return Optional.ofNullable(ref);
  }

  /** The table at the chosen point, or as it is now. */
  TableState stateOf(Table table) {
    return table.at(ref == null ? AsOf.NOW : AsOf.parse(ref, table.metadata()));
  }
}
