// A bare WebKitGTK browser with an empty profile, for gjs. It opens a window for each line of its
// input, and prints the window's X11 id.

import Gio from "gi://Gio";
import GLib from "gi://GLib";
import "gi://GdkX11?version=3.0";
import Gtk from "gi://Gtk?version=3.0";
import WebKit from "gi://WebKit2?version=4.1";

/* global ARGV */
const [width, height, downloads] = ARGV;

Gtk.init(null);
const context = WebKit.WebContext.new_ephemeral();
context.connect("download-started", (_, download) => {
  const path = `${downloads}/${GLib.uuid_string_random()}`;
  download.connect("decide-destination", () => (download.set_destination(`file://${path}`), true));
});

function open() {
  const settings = new WebKit.Settings({
    enable_developer_extras: true,
    javascript_can_access_clipboard: true,
    hardware_acceleration_policy: WebKit.HardwareAccelerationPolicy.NEVER,
  });
  const view = new WebKit.WebView({ web_context: context, settings });
  const window = new Gtk.Window({ default_width: +width, default_height: +height, child: view });
  view.connect("permission-request", (_, request) => (request.allow(), true));
  view.connect("close", () => window.destroy());
  view.load_uri("about:blank");
  window.show_all();
  view.grab_focus();
  print(window.get_window().get_xid());
}

const input = new Gio.DataInputStream({ base_stream: new Gio.UnixInputStream({ fd: 0 }) });
(function listen() {
  input.read_line_async(GLib.PRIORITY_DEFAULT, null, (_, result) => {
    if (input.read_line_finish(result)[0] === null) return Gtk.main_quit();
    open();
    listen();
  });
})();
Gtk.main();
