package dev.icekeel.catalog.store;

import dev.icekeel.table.work.Refusal;
import org.jspecify.annotations.Nullable;

/** A catalog cannot be reached or will not let us in. The message names the setting to look at. */
public sealed class ConnectionFailure extends Refusal {
  /** The steps of getting from an address to a table's data, in order. */
  public enum Stage {
    REACH("Reach the server"),
    SIGN_IN("Sign in"),
    LIST("List tables"),
    LOAD_TABLE("Load a table"),
    READ_MANIFEST("Read a manifest"),
    READ_FOOTER("Read a data file’s footer");

    private final String label;

    Stage(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }
  }

  private final Stage stage;

  public ConnectionFailure(Stage stage, String message) {
    this(stage, message, null);
  }

  public ConnectionFailure(Stage stage, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.stage = stage;
  }

  public Stage stage() {
    return stage;
  }

  /** The server knows who asks, and does not allow it. */
  public static final class Forbidden extends ConnectionFailure {
    public Forbidden(Stage stage, String message) {
      super(stage, message);
    }
  }
}
