package dev.icekeel.app.window;

import dev.icekeel.app.settings.Settings;
import dev.icekeel.catalog.connection.Connections;
import dev.icekeel.catalog.settings.SettingsFolder;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.viewers.task.Failures;
import dev.icekeel.viewers.task.Tasks;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Starts JavaFX and the window. */
public final class WindowLauncher {
  /** JavaFX warns at each start that it is on the class path, which users can do nothing about. */
  private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

  private static final Duration TIME_TO_FREE = Duration.ofSeconds(2);

  private WindowLauncher() {}

  /** Returns when the window has been closed. Refuses if there can be no window. */
  public static void open(Optional<SourceSpec> source, Optional<String> at) {
    Display.require(System.getProperty("os.name"), System.getenv());
    JAVAFX_LOG.setLevel(Level.SEVERE);
    Settings settings = new Settings(SettingsFolder.ofUser(), Connections.ofUser());
    ExecutorService threads =
        Executors.newCachedThreadPool(
            Thread.ofPlatform().name("icekeel-task-", 1).daemon().factory());
    CompletableFuture<Void> closed = new CompletableFuture<>();
    try {
      Platform.startup(
          () -> orFail(closed, () -> show(new Tasks(threads), settings, source, at, closed)));
    } catch (RuntimeException | LinkageError e) {
      throw Display.explain(e, System.getenv());
    }
    try {
      closed.join();
      threads.shutdown();
      threads.awaitTermination(TIME_TO_FREE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } finally {
      Platform.exit();
    }
  }

  private static void show(
      Tasks tasks,
      Settings settings,
      Optional<SourceSpec> source,
      Optional<String> at,
      CompletableFuture<Void> closed) {
    Platform.setImplicitExit(false);
    Stage stage = new Stage();
    MainWindow window = new MainWindow(stage, tasks, settings);
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (_, failure) -> {
              JAVAFX_LOG.log(Level.SEVERE, "The window met a fault in Icekeel itself", failure);
              window.complain(Failures.message(failure));
            });
    stage.setOnHidden(
        _ ->
            orFail(
                closed,
                () -> {
                  window.close();
                  closed.complete(null);
                }));
    stage.show();
    source.ifPresent(spec -> window.open(spec, at));
  }

  private static void orFail(CompletableFuture<Void> closed, Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | LinkageError e) {
      closed.completeExceptionally(e);
    }
  }
}
