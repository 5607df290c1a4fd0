package dev.icekeel.app.product;

import java.util.Objects;

/** What this program is called, with its version. */
public final class Product {
  private Product() {}

  public static String nameAndVersion() {
    return "Icekeel "
        + Objects.requireNonNullElse(
            Product.class.getPackage().getImplementationVersion(), "(development build)");
  }

  /** The Java and the system that it runs on, as a report of a fault needs them. */
  public static String platform() {
    return "Java "
        + Runtime.version()
        + " on "
        + System.getProperty("os.name")
        + " "
        + System.getProperty("os.arch");
  }
}
