package dev.icekeel.app.catalogs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.FormatMethod;
import dev.icekeel.app.catalogs.RecordingProxy.Answer;
import dev.icekeel.app.catalogs.RecordingProxy.Call;
import dev.icekeel.catalog.secret.Secrets;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The reading side of Nessie's API, version 2, with one entry a page. */
public record FakeNessie(Map<String, List<ServedLake.Entry>> branches)
    implements RecordingProxy.Rule {
  private static final Pattern TREE =
      Pattern.compile("/api/v2/trees/([^/]+?)(?:%40)?(?:(/entries)|/contents/(.+))?");

  @Override
  public Answer answer(Call call, Callable<Answer> passOn) throws Exception {
    if (call.path().equals("/api/v2/config")) {
      return json(
          "{'defaultBranch': 'main', 'minSupportedApiVersion': 1, 'maxSupportedApiVersion': 2, 'actualApiVersion': 2, 'specVersion': '2.1.0'}");
    }
    if (call.path().equals("/api/v2/trees")) {
      return json(
          "{'hasMore': false, 'references': %s}",
          branches.keySet().stream().map(FakeNessie::reference).toList());
    }
    Matcher tree = TREE.matcher(call.path());
    if (!tree.matches() || !branches.containsKey(Secrets.percentDecoded(tree.group(1)))) {
      return passOn.call();
    }
    String branch = Secrets.percentDecoded(tree.group(1));
    List<ServedLake.Entry> entries = branches.get(branch);
    if (tree.group(2) != null) {
      int index =
          call.target().contains("page-token=")
              ? Integer.parseInt(call.target().replaceFirst(".*page-token=(\\d+).*", "$1"))
              : 0;
      ServedLake.Entry entry = entries.get(index);
      boolean hasMore = index + 1 < entries.size();
      return json(
          "{'hasMore': %s, 'token': %s, 'entries': [{'type': '%s', 'contentId': 'id', 'name': {'elements': ['%s', '%s']}}]}",
          hasMore,
          hasMore ? "'" + (index + 1) + "'" : null,
          type(entry),
          entry.namespace().replace(".", "', '"),
          entry.name());
    }
    if (tree.group(3) == null) {
      return json("{'reference': %s}", reference(branch));
    }
    for (ServedLake.Entry entry : entries) {
      if (Secrets.percentDecoded(tree.group(3))
          .equals(entry.namespace() + "." + entry.name().replace('.', '\u001D'))) {
        return json(
            "{'content': {'type': '%s', 'id': 'id', 'metadataLocation': '%s', 'snapshotId': -1, 'versionId': 1, 'schemaId': 0, 'specId': 0, 'sortOrderId': 0}, 'effectiveReference': %s}",
            type(entry), entry.location(), reference(branch));
      }
    }
    return passOn.call();
  }

  private static String type(ServedLake.Entry entry) {
    return entry.isView() ? "ICEBERG_VIEW" : "ICEBERG_TABLE";
  }

  private static String reference(String name) {
    return "{'type': 'BRANCH', 'name': '" + name + "', 'hash': '2e1cfa82b035c26c'}";
  }

  @FormatMethod
  private static Answer json(String template, Object... values) {
    return new Answer(
        200,
        Map.of("Content-Type", List.of("application/json")),
        ByteBuffer.wrap(template.formatted(values).replace('\'', '"').getBytes(UTF_8)));
  }
}
