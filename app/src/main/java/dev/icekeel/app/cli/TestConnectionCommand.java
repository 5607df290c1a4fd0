package dev.icekeel.app.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.icekeel.catalog.source.ConnectionTester;
import dev.icekeel.table.work.Refusal;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code icekeel test-connection}. */
@Command(
    name = "test-connection",
    description = "Tries a catalog or bucket stage by stage, and says where it fails.",
    sortOptions = false,
    footerHeading = "%nExample:%n",
    footer = "  icekeel test-connection http://localhost:8181 --secret token")
final class TestConnectionCommand implements Runnable {
  @Mixin private SourceArgument source = new SourceArgument();
  @Mixin private Output output = new Output();

  @Override
  public void run() {
    boolean isJson = output.isJson();
    ArrayNode stages = JsonNodeFactory.instance.arrayNode();
    List<ConnectionTester.Result> results =
        ConnectionTester.run(
            () -> source.open(output),
            result -> {
              String outcome = result.outcome().name().toLowerCase(Locale.ROOT);
              stages
                  .addObject()
                  .put("stage", JsonPrinter.name(result.stage()))
                  .put("outcome", outcome)
                  .put("detail", result.detail());
              if (!isJson) {
                String detail =
                    result.outcome() == ConnectionTester.Outcome.FAILED
                        ? ""
                        : Terminal.harmless(result.detail());
                output
                    .out()
                    .println(
                        String.format(
                                Locale.ROOT,
                                "%-8s %-26s %s",
                                outcome,
                                result.stage().label(),
                                detail)
                            .strip());
                output.out().flush();
              }
            },
            output.progress());
    if (isJson) {
      JsonPrinter.print(output.out(), stages);
    }
    for (ConnectionTester.Result result : results) {
      if (result.outcome() == ConnectionTester.Outcome.FAILED) {
        throw new Refusal(result.detail());
      }
    }
  }
}
