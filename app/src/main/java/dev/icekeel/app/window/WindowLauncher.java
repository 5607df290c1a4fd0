package dev.icekeel.app.window;

import dev.icekeel.app.product.Product;
import dev.icekeel.app.settings.Settings;
import dev.icekeel.app.window.workspace.EarlyOpening;
import dev.icekeel.app.window.workspace.Workspace;
import dev.icekeel.catalog.connection.Connections;
import dev.icekeel.catalog.settings.UserFolders;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.viewers.task.Failures;
import dev.icekeel.viewers.task.TaskThreads;
import dev.icekeel.viewers.task.Tasks;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Starts JavaFX and the window. */
public final class WindowLauncher {
  /** JavaFX warns at each start that it is on the class path, which users can do nothing about. */
  private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

  private static final Logger LOG = Logger.getLogger("dev.icekeel");

  private static final Duration TIME_TO_FREE = Duration.ofSeconds(2);

  private WindowLauncher() {}

  /** Returns when the window has been closed. Refuses if there can be no window. */
  public static void open(Optional<SourceSpec> source, Optional<String> at) {
    Display.require(System.getProperty("os.name"), System.getenv());
    run(source, at, (_, _) -> {});
  }

  /** Opens a table, goes through its views and closes the window. For the headless platform. */
  public static void runTraining(SourceSpec table) {
    run(
        Optional.of(table),
        Optional.empty(),
        (window, stage) -> new WindowTrainingRun(window.workspace(), stage::close).play());
  }

  private static void run(
      Optional<SourceSpec> source, Optional<String> at, BiConsumer<MainWindow, Stage> onceShown) {
    JAVAFX_LOG.setLevel(Level.SEVERE);
    System.setErr(new WithoutIncubatorWarnings(System.err));
    Path folder = UserFolders.ofUser().settings();
    ExecutorService threads = TaskThreads.start();
    // The settings and the source are read while JavaFX starts.
    CompletableFuture<Settings> settings =
        CompletableFuture.supplyAsync(() -> new Settings(folder, Connections.ofUser()), threads);
    Optional<EarlyOpening> early =
        source.map(spec -> new EarlyOpening(spec, () -> settings.join().connections(), threads));
    Consumer<Workspace> opening =
        workspace ->
            early.ifPresent(each -> workspace.open(each, page -> at.ifPresent(page::travelTo)));
    LOG.setUseParentHandlers(false);
    LOG.addHandler(new WindowLog(folder));
    threads.execute(
        () -> LOG.info(Product.nameAndVersion() + " started with " + Product.platform()));
    CompletableFuture<Void> closed = new CompletableFuture<>();
    try {
      Platform.startup(
          () ->
              orFail(
                  closed,
                  () -> show(new Tasks(threads), settings.join(), opening, onceShown, closed)));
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
      Consumer<Workspace> opening,
      BiConsumer<MainWindow, Stage> onceShown,
      CompletableFuture<Void> closed) {
    Platform.setImplicitExit(false);
    Stage stage = new Stage();
    MainWindow window = new MainWindow(stage, tasks, settings, opening);
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (_, failure) -> {
              LOG.log(Level.SEVERE, "The window met a fault in Icekeel itself", failure);
              window.warn(Failures.message(failure));
            });
    stage.setOnHidden(
        _ ->
            orFail(
                closed,
                () -> {
                  window.close();
                  closed.complete(null);
                }));
    Runnable showStage =
        () -> {
          stage.show();
          onceShown.accept(window, stage);
        };
    // A table that has opened meanwhile goes in first, which saves laying out a window without it.
    tasks.slot().later("Starting", () -> orFail(closed, showStage));
  }

  private static void orFail(CompletableFuture<Void> closed, Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | LinkageError e) {
      closed.completeExceptionally(e);
    }
  }
}
