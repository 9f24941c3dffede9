package dev.stowage.cluster;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An HTTP proxy whose every tunnel leads to one port on loopback, whatever was asked for. */
final class TunnelProxy implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<String> requests = new CopyOnWriteArrayList<>();

    TunnelProxy(int target) throws IOException {
        inBackground(() -> {
            while (true) {
                Socket client = listener.accept();
                inBackground(() -> tunnel(client, target));
            }
        });
    }

    private interface Work {
        void run() throws IOException;
    }

    int port() {
        return listener.getLocalPort();
    }

    String heard() {
        return String.join("", requests);
    }

    private void tunnel(Socket client, int target) throws IOException {
        try (client;
                Socket server = new Socket(InetAddress.getLoopbackAddress(), target)) {
            StringBuilder request = new StringBuilder();
            for (int next = 0; next >= 0 && request.indexOf("\r\n\r\n") < 0; request.append((char) next)) {
                next = client.getInputStream().read();
            }
            requests.add(request.toString());
            client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(US_ASCII));
            inBackground(() -> server.getInputStream().transferTo(client.getOutputStream()));
            client.getInputStream().transferTo(server.getOutputStream());
        }
    }

    private static void inBackground(Work work) {
        Thread.startVirtualThread(() -> {
            try {
                work.run();
            } catch (IOException _) {
                // One side has closed.
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
