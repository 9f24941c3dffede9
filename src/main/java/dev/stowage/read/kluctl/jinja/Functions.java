package dev.stowage.read.kluctl.jinja;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The functions that every template sees: Jinja2's and Kluctl's. */
final class Functions {
    private static final int LONGEST_RANGE = 1_000_000;
    private static final String HASHING = "__calc_sha256__";
    private static final Pattern PATH_STEP =
            Pattern.compile("\\[(-?\\d{1,9})]|\"([^\"]*)\"|'([^']*)'|([^.$\\[\\]\"']+)");

    static final Map<String, Object> KLUCTL = Map.ofEntries(
            function("load_template", call -> load(call, call.named())),
            function("load_sha256", Functions::loadChecksum),
            function("load_base64", Functions::loadBase64),
            function(
                    "load_latest_git_commit",
                    call -> shortened(
                            host(call).latestCommit(call.scope().require(call.text(0, "path"))),
                            call.number(1, "sha_len", 64))),
            function("render", call -> render(call.text(0, "template"), call.scope())),
            function("get_var", Functions::variable),
            function("merge_dict", call -> merge(copy(call.get(0, "a")), call.get(1, "b"))),
            function("update_dict", call -> {
                var _ = merge(call.get(0, "a"), call.get(1, "b"));
                return "";
            }),
            function("raise", call -> {
                throw new Fault(call.text(0, "message"));
            }),
            function("debug_print", call -> {
                host(call).print(call.text(0, "message"), Origin.of(call.scope().file()));
                return "";
            }),
            Map.entry(
                    "images",
                    Map.ofEntries(function("get_image", call -> host(call).image(call.text(0, "image"))))),
            Map.entry("time", Time.MODULE));

    static final Map<String, Object> ALL = Stream.concat(
                    KLUCTL.entrySet().stream(),
                    Stream.of(
                            function("range", Functions::range),
                            function("dict", Functions::dict),
                            function("namespace", Functions::namespace)))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private Functions() {}

    static Map.Entry<String, Object> function(String name, Python.Callable body) {
        return Map.entry(name, body);
    }

    static String render(String source, Scope scope) {
        try {
            return scope.run().render(source, new Origin("", 1), scope.child());
        } catch (StowageException e) {
            throw new Fault(e.toFinding().message(), e.toFinding().remedy());
        }
    }

    static String shortened(String text, int length) {
        return text.substring(0, Math.clamp(length, 0, text.length()));
    }

    static Map<Object, Object> dict(Call call) {
        Map<Object, Object> dict = new LinkedHashMap<>();
        for (Object given : call.positional()) {
            (given instanceof Map<?, ?> ? Python.pairs(given) : Python.items(given))
                    .forEach(pair -> dict.put(Members.item(pair, 0L), Members.item(pair, 1L)));
        }
        dict.putAll(call.named());
        return dict;
    }

    private static Object namespace(Call call) {
        Map<String, Object> members = new HashMap<>();
        dict(call).forEach((key, value) -> members.put(Python.str(key), value));
        return new Python.Namespace(members);
    }

    private static Object range(Call call) {
        boolean fromZero = call.positional().size() < 2;
        long start = fromZero ? 0 : Python.number(call.get(0, "start")).longValue();
        long stop = Python.number(call.get(fromZero ? 0 : 1, "stop")).longValue();
        long step = call.number(2, "step", 1);
        if (step == 0 || ((double) stop - start) / step > LONGEST_RANGE) {
            throw new Fault("a range may have at most " + LONGEST_RANGE + " items");
        }
        return Python.list(LongStream.iterate(start, i -> step > 0 ? i < stop : i > stop, i -> i + step)
                .boxed());
    }

    private static String load(Call call, Map<String, Object> extra) {
        Scope scope = call.scope().child();
        extra.forEach((name, value) -> scope.names()
                .put(
                        name,
                        value instanceof Map<?, ?> && scope.get(name) instanceof Map<?, ?> old
                                ? merge(copy(old), value)
                                : value));
        return scope.run().render(scope.require(call.text(0, "path")), scope).text();
    }

    /** A file may hold its own checksum, which counts as a fixed word. */
    private static Object loadChecksum(Call call) {
        return call.scope().get(HASHING) instanceof Boolean
                ? "__self_sha256__"
                : shortened(
                        Digest.sha256(load(call, Map.of(HASHING, true)).getBytes(UTF_8)),
                        call.number(1, "digest_len", 64));
    }

    private static Object loadBase64(Call call) {
        Path file = call.scope().require(call.text(0, "path"));
        try {
            Python.requireSize(Files.size(file));
            String encoded = Base64.getEncoder().encodeToString(Files.readAllBytes(file));
            int width = call.number(1, "width", 0);
            return width > 0 ? encoded.replaceAll("(.{" + width + "})(?=.)", "$1\n") : encoded;
        } catch (IOException e) {
            throw StowageException.io("read " + Origin.of(file), e);
        }
    }

    private static Object variable(Call call) {
        Object paths = call.get(0, "path");
        return (paths instanceof List<?> list ? list : List.of(paths))
                .stream()
                        .flatMap(path -> follow(Python.str(path), call.scope()).stream())
                        .findFirst()
                        .orElse(call.get(1, "default", Python.NONE));
    }

    private static Optional<Object> follow(String path, Scope scope) {
        List<Object> steps = PATH_STEP
                .matcher(path)
                .results()
                .map(step -> step.group(1) != null
                        ? (Object) Long.parseLong(step.group(1))
                        : step.group().replaceAll("^[\"']|[\"']$", ""))
                .toList();
        Optional<Object> found = steps.stream()
                .findFirst()
                .map(name -> scope.get(Python.str(name)))
                .filter(value -> !(value instanceof Python.Undefined));
        for (Object step : steps.stream().skip(1).toList()) {
            found = found.flatMap(owner -> Members.element(owner, step));
        }
        return found;
    }

    private static Object merge(Object into, Object other) {
        Map<Object, Object> dict = into instanceof Python.None ? new LinkedHashMap<>() : Python.dict(into);
        if (!(other instanceof Python.None)) {
            new LinkedHashMap<>(Python.dict(other))
                    .forEach((key, value) -> dict.merge(
                            key,
                            value,
                            (old, _) -> old instanceof Map<?, ?> && value instanceof Map<?, ?>
                                    ? merge(old, value)
                                    : value));
        }
        return dict;
    }

    private static Object copy(Object value) {
        if (value instanceof Map<?, ?> dict) {
            Map<Object, Object> copy = new LinkedHashMap<>();
            dict.forEach((key, item) -> copy.put(key, copy(item)));
            return copy;
        }
        return value instanceof List<?> list ? Python.list(list.stream().map(Functions::copy)) : value;
    }

    private static Jinja.Host host(Call call) {
        return call.scope().run().jinja().host();
    }
}
