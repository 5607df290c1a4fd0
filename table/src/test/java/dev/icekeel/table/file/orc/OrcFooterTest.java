package dev.icekeel.table.file.orc;

import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.sample.TestTable;
import dev.icekeel.table.file.FilePart;
import dev.icekeel.table.file.MemoryFile;
import dev.icekeel.table.io.ForwardingFile;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Refusal;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.FileFormat;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrcFooterTest {
  private static MemoryFile file;

  @BeforeAll
  static void write(@TempDir Path folder) {
    TestTable table =
        TestTable.in(folder)
            .schema("id long, day date, tags list<string>")
            .create()
            .format(FileFormat.ORC)
            .append(row(7, "1969-12-31", List.of("b", "a")), row(-2, null, List.of("c")));
    file = MemoryFile.of(table.pathOf(table.dataFiles().getFirst().location()));
  }

  @Test
  void givesColumnsTheirIdsAndRanges() {
    OrcFooter footer = OrcFooter.read(file).orRefuse();

    assertThat(footer.rows()).isEqualTo(2);
    assertThat(footer.columns())
        .map(
            c ->
                String.join(
                    " ",
                    c.dottedPath(),
                    "" + c.id().orElse(0),
                    c.type(),
                    c.min().orElse("-"),
                    c.max().orElse("-")))
        .containsExactly(
            "id 1 long -2 7",
            "day 2 date 1969-12-31 1969-12-31",
            "tags 3 list - -",
            "tags.element 4 string a c");
  }

  @Test
  void accountsForEveryByte() {
    assertThat(OrcLayout.of(OrcFooter.read(file).orRefuse(), file.length()))
        .map(FilePart::name)
        .containsExactly(
            "Magic", "Stripe 0", "Stripe statistics", "Footer", "Postscript", "Postscript length");
  }

  @Test
  void saysThatACutFileHasNoFooter() {
    assertThat(OrcFooter.read(file.cutTo(60)).damage().orElseThrow().detail())
        .contains("cut short");
  }

  @Test
  void aRefusalToFetchTheFooterIsNoDamage(@TempDir Path folder) {
    String columns =
        IntStream.range(0, 400).mapToObj(i -> "c" + i + " int").collect(Collectors.joining(", "));
    TestTable wide =
        TestTable.in(folder)
            .schema(columns)
            .create()
            .format(FileFormat.ORC)
            .append(row(IntStream.range(0, 400).boxed().toArray()));
    var refusal = new Refusal("Too much to download.");
    record TailOnly(StoredFile source, Refusal refusal) implements ForwardingFile {
      @Override
      public byte[] read(long offset, int length) {
        if (offset + length < source.length()) {
          throw refusal;
        }
        return source.read(offset, length);
      }
    }
    var stored =
        new TailOnly(MemoryFile.of(wide.pathOf(wide.dataFiles().getFirst().location())), refusal);

    assertThatThrownBy(() -> OrcFooter.read(stored)).isSameAs(refusal);
  }
}
