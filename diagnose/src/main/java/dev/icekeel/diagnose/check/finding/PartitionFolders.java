package dev.icekeel.diagnose.check.finding;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hides the partition values after which writers name folders, in any text that holds paths. */
final class PartitionFolders {
  /** A copying tool may have percent-encoded the path, even twice. */
  private static final String EQUALS = "(?:=|%(?:25)*3[dD])";

  private static final String ENCODED_SLASH = "%(?:25)*2[fF]";
  private static final String ENDING = "\\.(?:parquet|avro|orc|puffin|json)\\b";

  private static final Pattern KEY = Pattern.compile("\\S" + EQUALS);
  private static final Pattern LEADING_KEY = Pattern.compile("[^\\s=]+?" + EQUALS);
  private static final Pattern END_OF_PATH = Pattern.compile(ENDING + "\\W*\\s");
  private static final Pattern VALUE_IN_NAME =
      Pattern.compile(
          "(?<=\\S)(" + EQUALS + ")(?:.*(?=" + ENCODED_SLASH + ")|\\S*(?=" + ENDING + "))");

  private PartitionFolders() {}

  static String hideValues(String text) {
    if (!KEY.matcher(text).find()) {
      return text;
    }
    String[] pieces = text.splitWithDelimiters("[/\\\\]", -1);
    var hidden = new StringBuilder();
    boolean isInPartition = false;
    for (int i = 0; i < pieces.length - 1; i += 2) {
      String folder = pieces[i];
      Matcher key = KEY.matcher(folder);
      if (key.find()) {
        hidden.append(folder, 0, key.end()).append(Message.HIDDEN).append(pieces[i + 1]);
        isInPartition = true;
        continue;
      }
      if (folder.equals("data")
          || folder.equals("metadata")
          || END_OF_PATH.matcher(folder).find()) {
        isInPartition = false;
      }
      // Some writers leave a slash in a value as it is, so what follows is more of the value.
      if (!isInPartition) {
        hidden.append(folder).append(pieces[i + 1]);
      }
    }
    return hidden + hideInLast(pieces[pieces.length - 1], pieces.length > 1);
  }

  /** After the last slash comes a file's name, a path that is encoded whole, or one more folder. */
  private static String hideInLast(String rest, boolean followsSlash) {
    Matcher value = VALUE_IN_NAME.matcher(rest);
    if (value.find()) {
      return value.replaceAll("$1" + Message.HIDDEN);
    }
    Matcher key = LEADING_KEY.matcher(rest);
    return followsSlash && key.lookingAt() ? key.group() + Message.HIDDEN : rest;
  }
}
