package dev.icekeel.table.file.lone;

import static dev.icekeel.table.file.lone.DescriptionCells.code;
import static dev.icekeel.table.file.lone.DescriptionCells.count;
import static dev.icekeel.table.file.lone.DescriptionCells.exact;
import static dev.icekeel.table.file.lone.DescriptionCells.size;
import static dev.icekeel.table.file.lone.DescriptionCells.words;

import dev.icekeel.table.file.orc.OrcFooter;

/** An ORC file. */
public record OrcContent(OrcFooter footer) implements Contents {
  @Override
  public Description describe() {
    return new Description.Builder()
        .fact("Rows", count(footer.rows()))
        .fact("Codec", words(footer.codec()))
        .fact("Written by", words(footer.writer()))
        .section(
            Section.of("Columns", footer.columns())
                .column("Column", column -> words(column.dottedPath()))
                .column("Field id", column -> exact(column.id()))
                .column("Type", column -> code(column.type()))
                .column("Min", column -> code(column.min()))
                .column("Max", column -> code(column.max()))
                .column("Not null", column -> count(column.values()))
                .build())
        .section(
            Section.of("Stripes", footer.stripes())
                .numbered("Stripe")
                .column("Rows", stripe -> count(stripe.rows()))
                .column("Offset", stripe -> exact(stripe.range().offset()))
                .column("Index size", stripe -> size(stripe.index().length()))
                .column("Data size", stripe -> size(stripe.data().length()))
                .column("Footer size", stripe -> size(stripe.footer().length()))
                .build())
        .section(Section.ofProperties("Properties", footer.keyValues()))
        .build();
  }
}
