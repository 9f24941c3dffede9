package dev.stowage.controller;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Gauge;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.function.IntSupplier;

/** What Prometheus is told. */
final class Metrics {
    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final Gauge ready = Gauge.builder()
            .name("stowage_project_ready")
            .help("1 if the Project is Ready, else 0. Only the replica that serves a Project reports it.")
            .labelNames("project_namespace", "project")
            .withoutExemplars()
            .register(registry);
    private final Histogram runs = Histogram.builder()
            .name("stowage_run_duration_seconds")
            .help("Runs of the engine, by the reason they ended with.")
            .labelNames("reason")
            .classicOnly()
            .classicUpperBounds(0.1, 0.3, 1, 3, 10, 30, 100, 300)
            .withoutExemplars()
            .register(registry);
    private final Counter repairs = Counter.builder()
            .name("stowage_drift_repairs_total")
            .help("Objects put back after they were changed or deleted.")
            .withoutExemplars()
            .register(registry);

    void gauge(String name, String help, IntSupplier value) {
        GaugeWithCallback.builder()
                .name(name)
                .help(help)
                .callback(callback -> callback.call(value.getAsInt()))
                .register(registry);
    }

    void ready(Spec project, boolean isReady) {
        ready.labelValues(project.namespace(), project.name()).set(isReady ? 1 : 0);
    }

    void forget(Spec project) {
        ready.remove(project.namespace(), project.name());
    }

    void ran(String reason, Duration time) {
        runs.labelValues(reason).observe(time.toMillis() / 1000.0);
    }

    void repaired(int objects) {
        repairs.inc(objects);
    }

    String text() throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(text, registry.scrape());
        return text.toString(UTF_8);
    }
}
