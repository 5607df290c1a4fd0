package dev.icekeel.diagnose.check.finding;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hides the partition values after which writers name folders, in any text that holds paths. */
final class PartitionFolders {
  /** A copying tool may have percent-encoded the path, even twice. */
  private static final String EQUALS = "(?:=|%(?:25)*3[dD])";

  private static final String ENCODED_SLASH = "%(?:25)*2[fF]";
  private static final String ENDING = "\\.(?:parquet|avro|orc|puffin|json)\\b";

  private static final String SLASHES = "[/\\\\]+";
  private static final Pattern DATA = Pattern.compile("(?:^|\\s)data$");
  private static final Pattern KEY = Pattern.compile("\\S" + EQUALS);
  private static final Pattern LEADING_KEY = Pattern.compile("[^\\s=]+?" + EQUALS);
  private static final Pattern END_OF_PATH = Pattern.compile(ENDING + "\\W*\\s");
  private static final Pattern VALUE_IN_NAME =
      Pattern.compile(
          "(?<=\\S)(" + EQUALS + ")(?:.*(?=" + ENCODED_SLASH + ")|\\S*(?=" + ENDING + "))");

  /** The start of a piece that names a data or delete file. Hive gives them no ending. */
  private static final Pattern CONTENT_FILE =
      Pattern.compile("\\S*(?:\\.(?:parquet|avro|orc|puffin)\\b|\\b\\d{6}_\\d)");

  /** The end of a piece after which a new path begins. */
  private static final Pattern BEFORE_PATH = Pattern.compile("[\\s\"'(]$|[a-zA-Z]\\w*:$");

  private PartitionFolders() {}

  static String hideValues(String text) {
    return hideBareValues(hideKeyedValues(text));
  }

  /**
   * Hides the folders in the paths of data files. Some writers name a folder after the value alone,
   * so any folder of a data file may be one.
   */
  private static String hideBareValues(String text) {
    String[] pieces = text.splitWithDelimiters(SLASHES, -1);
    int start = 0;
    for (int i = 2; i < pieces.length; i += 2) {
      if (i == pieces.length - 1
          || BEFORE_PATH.matcher(pieces[i]).find()
          || END_OF_PATH.matcher(pieces[i]).find()) {
        hideFolders(pieces, start, i);
        start = i;
      }
    }
    return String.join("", pieces);
  }

  /**
   * Hides the folders of one path that follow "data", or else all but the top folder or bucket.
   * Names and slashes alternate in the pieces.
   */
  private static void hideFolders(String[] pieces, int start, int name) {
    if (pieces[name - 2].equals("metadata")) {
      return;
    }
    int kept = start;
    while (kept < name && !DATA.matcher(pieces[kept]).find()) {
      kept += 2;
    }
    if (kept == name) {
      if (!CONTENT_FILE.matcher(pieces[name]).lookingAt()) {
        return;
      }
      kept = start + 2;
    }
    for (int i = kept + 2; i < name; i += 2) {
      if (!KEY.matcher(pieces[i]).find() && !pieces[i].equals("data")) {
        pieces[i] = Message.HIDDEN;
      }
    }
  }

  private static String hideKeyedValues(String text) {
    if (!KEY.matcher(text).find()) {
      return text;
    }
    String[] pieces = text.splitWithDelimiters(SLASHES, -1);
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
