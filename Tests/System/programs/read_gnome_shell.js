// Evaluated once inside GNOME Shell. It defines readScreen(), which tells what a person sees there, and changes nothing.
// The accessibility bus cannot tell that: the shell hides a message by making it transparent.
{
    const {Clutter, St} = imports.gi;

    const visibleActors = actor => {
        if (!actor.mapped || actor.opacity === 0)
            return [];
        return [actor, ...actor.get_children().flatMap(visibleActors)];
    };
    const labels = actors => actors.filter(actor => actor instanceof St.Label && actor.text);
    const textsOfClass = (actors, name) =>
        labels(actors).filter(label => label.has_style_class_name(name)).map(label => label.text);

    // A message under the password field may last only a second, so each frame is looked at.
    const messages = [];
    let lastMessage;
    global.stage.connect('after-paint', () => {
        const [message] = textsOfClass(visibleActors(Main.layoutManager.screenShieldGroup), 'login-dialog-message');
        if (message && message !== lastMessage)
            messages.push(message);
        lastMessage = message;
    });

    globalThis.forgetMessages = () => messages.splice(0);
    globalThis.readScreen = () => {
        const actors = visibleActors(global.stage);
        const field = actors.find(actor => actor instanceof St.PasswordEntry);
        const hasQuestion = Boolean(field?.hint_text);
        const takesKeys = Boolean(field?.reactive) && global.stage.key_focus === field.clutter_text;
        return {
            texts: actors.filter(actor => actor instanceof Clutter.Text && actor.text).map(actor => actor.text),
            messages,
            asks_for_password: hasQuestion && takesKeys,
            typed: field?.text ?? '',
            dialogs: actors.filter(actor => actor instanceof St.Widget && actor.has_style_class_name('modal-dialog')).length,
            windows: global.get_window_actors().map(actor => actor.meta_window.title),
        };
    };
}
