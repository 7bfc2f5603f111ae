#compdef fingerkey
# Made from the command table by `make generate`. Do not edit.

local typed='' i
local -a specs subcommands
local -A option=(
  json '--json[Print one JSON object a line, for refusals too]'
  yes '--yes[Answer yes to confirmations]'
  help '--help[Show help]'
  version '--version[Show the version]'
  user '--user=[Act on this user'\''s account (as root)]:NAME:_users'
  reader '--reader=[Use the reader whose name contains TEXT]:TEXT: '
  timeout '--timeout=[Wait at most this long for a finger, such as 10s]:TIME: '
  attempts '--attempts=[Give up after N misses]:N: '
  reason '--reason=[Say in the prompt why the touch is wanted]:TEXT: '
  watch '--watch[Go on, and report readers as they come and go]'
  replace '--replace[Delete the finger'\''s old print without asking]'
  all '--all[Delete all of them]'
  newest '--newest[Only the newest of them, so that one which it has replaced works again]'
  direct '--direct[Only test the reader: one scan, which is not counted]'
  limit '--limit=[Show the last N events (50 by default)]:N: '
  account '--account=[The app'\''s own name for the user]:ID: '
  context '--context=[Keep this with the secret, up to 16 KiB]:JSON: '
  expires '--expires=[End it sooner than the machine would (12h), or never]:TIME|never:(never)'
  lasting '--lasting[Keep it through finger changes, and with no end date]'
  password '--password[Give the account password in place of the touch]'
  action '--action=[What the signature is for: sign-in, register or revoke]:ACTION:(register sign-in revoke)'
  require-hardware '--require-hardware[Refuse unless a TPM will hold the key]'
  git '--git[Also sign git'\''s commits and tags]'
  undo '--undo[Put the PAM files back as they were]'
  dry-run '--dry-run[Only show what would change]'
)

# Offers the user's own names. compadd quotes them.
local -a before=("${(@Q)words[2,CURRENT-1]}")
_fingerkey_names() {
  local -a names expl
  names=(${(f)"$(command fingerkey __names "${before[@]}" 2>/dev/null)"})
  _wanted names expl name compadd -a names
}

for ((i = 2; i < CURRENT; i++)); do
  case $words[i] in
    --)
      if [[ $typed == ('lock-screen '|'token refresh '|'run ')* ]]; then
        shift $i words
        ((CURRENT -= i))
        _normal
        return
      fi
      ;;
    --user | --reader | --timeout | --attempts | --reason | --limit | --account | --context | --expires | --action) ((i++)) ;;
    -*) ;;
    *) typed+="$words[i] " ;;
  esac
done

case $typed in
  '')
    specs=($option[user] \!$option[reader] \!$option[timeout] \!$option[attempts] \!$option[reason] \!$option[watch] \!$option[replace] \!$option[all] \!$option[newest] \!$option[direct] \!$option[limit] \!$option[account] \!$option[context] \!$option[expires] \!$option[lasting] \!$option[password] \!$option[action] \!$option[require-hardware] \!$option[git] \!$option[undo] \!$option[dry-run] ':command:{_describe command subcommands}')
    subcommands=(
      'status:Show what is on, what is blocked, and the next step'
      'readers:List the fingerprint readers'
      'enroll:Add a finger'
      'list:List the enrolled fingers'
      'delete:Delete fingers, or every one with --all'
      'verify:Try a touch'
      'enable:Turn fingerprint sign-in on'
      'disable:Turn fingerprint sign-in off'
      'trust:Review the fingers, and resume what was suspended'
      'lock:Refuse the finger until the password is given'
      'unlock:Lift a pause or a lock-out with the password'
      'lock-screen:Run a screen locker, and unlock it on a touch'
      'token:Tokens for apps and scripts'
      'run:Run a command with a stored .env file, after a touch'
      'key:Key pairs'
      'ssh:SSH and git'
      'passkey:Passkeys for websites'
      'log:Show the latest attempts and changes'
      'stats:Show how well the finger worked in the last 30 days'
      'doctor:Find out why the finger does not work'
      'setup:Set up the finger for sudo, login and lock screen'
      'revoke:Erase a user'\''s sign-in, tokens, keys and passkeys (root)'
    )
    ;;
  'token ')
    specs=(': :' \!$option[user] \!$option[reader] \!$option[timeout] \!$option[attempts] \!$option[reason] \!$option[watch] \!$option[replace] \!$option[all] \!$option[newest] \!$option[direct] \!$option[limit] \!$option[account] \!$option[context] \!$option[expires] \!$option[lasting] \!$option[password] \!$option[action] \!$option[require-hardware] \!$option[git] \!$option[undo] \!$option[dry-run] ':command:{_describe command subcommands}')
    subcommands=(
      'store:Store the secret on standard input, after a touch'
      'get:Write the secret to standard output, after a touch'
      'refresh:Replace the secret with what COMMAND makes of it'
      'delete:Erase a token, without a touch'
      'list:List the tokens, without their secrets'
    )
    ;;
  'key ')
    specs=(': :' \!$option[user] \!$option[reader] \!$option[timeout] \!$option[attempts] \!$option[reason] \!$option[watch] \!$option[replace] \!$option[all] \!$option[newest] \!$option[direct] \!$option[limit] \!$option[account] \!$option[context] \!$option[expires] \!$option[lasting] \!$option[password] \!$option[action] \!$option[require-hardware] \!$option[git] \!$option[undo] \!$option[dry-run] ':command:{_describe command subcommands}')
    subcommands=(
      'create:Make a key pair, after a touch'
      'public:Show the public key as PEM, or as a JWK with --json'
      'sign:Sign the challenge on standard input, after a touch'
      'delete:Erase a key, without a touch'
      'list:List the keys'
    )
    ;;
  'ssh ')
    specs=(': :' \!$option[user] \!$option[reader] \!$option[timeout] \!$option[attempts] \!$option[reason] \!$option[watch] \!$option[replace] \!$option[all] \!$option[newest] \!$option[direct] \!$option[limit] \!$option[account] \!$option[context] \!$option[expires] \!$option[lasting] \!$option[password] \!$option[action] \!$option[require-hardware] \!$option[git] \!$option[undo] \!$option[dry-run] ':command:{_describe command subcommands}')
    subcommands=(
      'create:Make an SSH key that signs only after a touch'
      'public:Print a key'\''s line for authorized_keys'
      'list:List the SSH keys'
      'delete:Erase an SSH key, without a touch'
      'setup:Point ssh, and git'\''s signing, at the agent'
    )
    ;;
  'passkey ')
    specs=(': :' \!$option[user] \!$option[reader] \!$option[timeout] \!$option[attempts] \!$option[reason] \!$option[watch] \!$option[replace] \!$option[all] \!$option[newest] \!$option[direct] \!$option[limit] \!$option[account] \!$option[context] \!$option[expires] \!$option[lasting] \!$option[password] \!$option[action] \!$option[require-hardware] \!$option[git] \!$option[undo] \!$option[dry-run] ':command:{_describe command subcommands}')
    subcommands=(
      'enable:Let browsers use this laptop for passkeys'
      'disable:Hide the passkeys from browsers, and erase nothing'
      'list:List the passkeys'
      'delete:Erase passkeys, after a touch'
    )
    ;;
  'status '*)
    specs=($option[user] ': :')
    ;;
  'readers '*)
    specs=($option[watch] ': :')
    ;;
  'enroll '*)
    specs=($option[replace] $option[reader] $option[timeout] $option[user] ': :' ':finger:(left-thumb left-index left-middle left-ring left-little right-thumb right-index right-middle right-ring right-little)')
    ;;
  'list '*)
    specs=($option[reader] $option[user] ': :')
    ;;
  'delete '*)
    specs=($option[all] $option[reader] $option[user] ': :' '*:finger:(left-thumb left-index left-middle left-ring left-little right-thumb right-index right-middle right-ring right-little)')
    ;;
  'verify '*)
    specs=($option[direct] $option[reader] $option[timeout] $option[attempts] $option[reason] $option[user] ': :')
    ;;
  'enable '*)
    specs=($option[reader] $option[timeout] $option[attempts] $option[reason] $option[user] ': :')
    ;;
  'disable '*)
    specs=($option[user] ': :')
    ;;
  'trust '*)
    specs=($option[reader] $option[timeout] $option[attempts] $option[reason] $option[user] ': :')
    ;;
  'lock '*)
    specs=($option[user] ': :')
    ;;
  'unlock '*)
    specs=($option[user] ': :')
    ;;
  'lock-screen '*)
    specs=(': :')
    ;;
  'token store '*)
    specs=($option[account] $option[context] $option[expires] $option[lasting] $option[require-hardware] $option[reader] $option[timeout] $option[attempts] $option[reason] $option[user] ': :' ': :' ':app:_fingerkey_names')
    ;;
  'token get '*)
    specs=($option[account] $option[password] $option[reader] $option[timeout] $option[attempts] $option[reason] $option[user] ': :' ': :' ':app:_fingerkey_names')
    ;;
  'token refresh '*)
    specs=($option[account] $option[reader] $option[timeout] $option[attempts] $option[reason] $option[user] ': :' ': :' ':app:_fingerkey_names')
    ;;
  'token delete '*)
    specs=($option[user] ': :' ': :' ':app:_fingerkey_names')
    ;;
  'token list '*)
    specs=($option[user] ': :' ': :')
    ;;
  'run '*)
    specs=($option[account] $option[password] $option[reader] $option[timeout] $option[attempts] $option[reason] $option[user] ': :' ':app:_fingerkey_names')
    ;;
  'key create '*)
    specs=($option[account] $option[expires] $option[require-hardware] $option[reader] $option[timeout] $option[attempts] $option[reason] $option[user] ': :' ': :' ':app:_fingerkey_names')
    ;;
  'key public '*)
    specs=($option[user] ': :' ': :' ':app:_fingerkey_names')
    ;;
  'key sign '*)
    specs=($option[action] $option[account] $option[reader] $option[timeout] $option[attempts] $option[reason] $option[user] ': :' ': :' ':app:_fingerkey_names')
    ;;
  'key delete '*)
    specs=($option[user] ': :' ': :' ':app:_fingerkey_names')
    ;;
  'key list '*)
    specs=($option[user] ': :' ': :')
    ;;
  'ssh create '*)
    specs=($option[require-hardware] $option[reader] $option[timeout] $option[attempts] $option[reason] $option[user] ': :' ': :' ':name: ')
    ;;
  'ssh public '*)
    specs=($option[user] ': :' ': :' ':name:_fingerkey_names')
    ;;
  'ssh list '*)
    specs=($option[user] ': :' ': :')
    ;;
  'ssh delete '*)
    specs=($option[user] ': :' ': :' ':name:_fingerkey_names')
    ;;
  'ssh setup '*)
    specs=($option[git] $option[dry-run] $option[undo] ': :' ': :')
    ;;
  'passkey enable '*)
    specs=($option[user] ': :' ': :')
    ;;
  'passkey disable '*)
    specs=($option[user] ': :' ': :')
    ;;
  'passkey list '*)
    specs=($option[user] ': :' ': :')
    ;;
  'passkey delete '*)
    specs=($option[all] $option[newest] $option[password] $option[reader] $option[timeout] $option[attempts] $option[reason] $option[user] ': :' ': :' ':site:_fingerkey_names' ':account:_fingerkey_names')
    ;;
  'log '*)
    specs=($option[limit] $option[user] ': :')
    ;;
  'stats '*)
    specs=($option[user] ': :')
    ;;
  'doctor '*)
    specs=($option[user] ': :')
    ;;
  'setup '*)
    specs=($option[dry-run] $option[undo] ': :')
    ;;
  'revoke '*)
    specs=($option[user] ': :')
    ;;
esac

_arguments -S $specs $option[json] $option[yes] $option[help] $option[version] \
  '-y[Answer yes to confirmations]' '-h[Show help]'
