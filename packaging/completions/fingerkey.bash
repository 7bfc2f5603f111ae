# shellcheck shell=bash
# Made from the command table by `make generate`. Do not edit.

# Sets `plain` to a word without its quoting, and `quote` to the quotation mark that is still open. Expands nothing.
_fingerkey_unquote() {
  local rest=$1 character
  plain='' quote=''
  while [[ $rest ]]; do
    character=${rest:0:1} rest=${rest:1}
    if [[ $character == "$quote" ]]; then
      quote=''
    elif [[ $character == \\ && $quote != \' ]]; then
      plain+=${rest:0:1} rest=${rest:1}
    elif [[ -z $quote && $character == [\'\"] ]]; then
      quote=$character
    else
      plain+=$character
    fi
  done
}

# Offers the user's own names. bash replaces only $1, the end of the word after a colon or an open quotation mark.
_fingerkey_names() {
  local plain quote word start name special before=()
  # The quoting below would be wrong inside $'...'.
  [[ $cur != *\$\'* ]] || return 0
  for word in "${words[@]:1:cword-1}"; do
    _fingerkey_unquote "$word"
    before+=("$plain")
  done
  _fingerkey_unquote "$cur"
  start=$plain
  _fingerkey_unquote "${cur%"$1"}"

  while IFS= read -r name; do
    [[ $name == "$start"* ]] || continue
    name=${name:${#plain}}
    case $quote in
      \') name=${name//\'/\'\\\'\'} ;;
      \")
        for special in \\ \$ \` \"; do
          name=${name//"$special"/\\"$special"}
        done
        name=${name//!/\"\\!\"}
        ;;
      *) [[ -z $name ]] || printf -v name %q "$name" ;;
    esac
    # bash takes a quotation mark at either end for the one around the word.
    [[ -z $quote || $name != "$quote"* ]] || name=$quote$name
    [[ -z $quote || $name != *"$quote" ]] || name+=$quote
    COMPREPLY+=("$name")
  done < <(command fingerkey __names "${before[@]}" 2>/dev/null)
}

_fingerkey() {
  # shellcheck disable=SC2034 # _init_completion sets them all.
  local cur prev words cword split
  _init_completion -s -n :@ || return
  local typed='' options='' operands='' offer=() i

  for ((i = 1; i < cword; i++)); do
    case ${words[i]} in
      --user | --reader | --timeout | --attempts | --reason | --limit | --account | --context | --expires | --action) ((i++)) ;;
      -*) ;;
      *) typed+="${words[i]} " ;;
    esac
  done

  case $typed in
    'lock-screen '* | 'token refresh '* | 'run '*)
      for ((i = 1; i < COMP_CWORD; i++)); do
        if [[ ${COMP_WORDS[i]} == -- ]]; then
          _command_offset $((i + 1))
          return
        fi
      done
      ;;
  esac

  case $typed in
    '') options='--user' operands='status readers enroll list delete verify enable disable trust lock unlock lock-screen token run key ssh passkey log stats doctor setup revoke' ;;
    'token ') options='' operands='store get refresh delete list' ;;
    'key ') options='' operands='create public sign delete list' ;;
    'ssh ') options='' operands='create public list delete setup' ;;
    'passkey ') options='' operands='enable disable list delete' ;;
    'status '*) options='--user' operands='' ;;
    'readers '*) options='--watch' operands='' ;;
    'enroll '*) options='--replace --reader --timeout --user' operands='left-thumb left-index left-middle left-ring left-little right-thumb right-index right-middle right-ring right-little' ;;
    'list '*) options='--reader --user' operands='' ;;
    'delete '*) options='--all --reader --user' operands='left-thumb left-index left-middle left-ring left-little right-thumb right-index right-middle right-ring right-little' ;;
    'verify '*) options='--direct --reader --timeout --attempts --reason --user' operands='' ;;
    'enable '*) options='--reader --timeout --attempts --reason --user' operands='' ;;
    'disable '*) options='--user' operands='' ;;
    'trust '*) options='--reader --timeout --attempts --reason --user' operands='' ;;
    'lock '*) options='--user' operands='' ;;
    'unlock '*) options='--user' operands='' ;;
    'lock-screen '*) options='' operands='' ;;
    'token store '*) options='--account --context --expires --lasting --require-hardware --reader --timeout --attempts --reason --user' operands='' ;;
    'token get '*) options='--account --password --reader --timeout --attempts --reason --user' operands='' ;;
    'token refresh '*) options='--account --reader --timeout --attempts --reason --user' operands='' ;;
    'token delete '*) options='--user' operands='' ;;
    'token list '*) options='--user' operands='' ;;
    'run '*) options='--account --password --reader --timeout --attempts --reason --user' operands='' ;;
    'key create '*) options='--account --expires --require-hardware --reader --timeout --attempts --reason --user' operands='' ;;
    'key public '*) options='--user' operands='' ;;
    'key sign '*) options='--action --account --reader --timeout --attempts --reason --user' operands='' ;;
    'key delete '*) options='--user' operands='' ;;
    'key list '*) options='--user' operands='' ;;
    'ssh create '*) options='--require-hardware --reader --timeout --attempts --reason --user' operands='' ;;
    'ssh public '*) options='--user' operands='' ;;
    'ssh list '*) options='--user' operands='' ;;
    'ssh delete '*) options='--user' operands='' ;;
    'ssh setup '*) options='--git --dry-run --undo' operands='' ;;
    'passkey enable '*) options='--user' operands='' ;;
    'passkey disable '*) options='--user' operands='' ;;
    'passkey list '*) options='--user' operands='' ;;
    'passkey delete '*) options='--all --newest --password --reader --timeout --attempts --reason --user' operands='' ;;
    'log '*) options='--limit --user' operands='' ;;
    'stats '*) options='--user' operands='' ;;
    'doctor '*) options='--user' operands='' ;;
    'setup '*) options='--dry-run --undo' operands='' ;;
    'revoke '*) options='--user' operands='' ;;
  esac

  case $cur in
    -*) offer=(-W "$options --json --yes --help --version") ;;
    *) offer=(-W "$operands") ;;
  esac
  case $prev in
    --user) offer=(-u) ;;
    --reader) offer=(-W '') ;;
    --timeout) offer=(-W '') ;;
    --attempts) offer=(-W '') ;;
    --reason) offer=(-W '') ;;
    --limit) offer=(-W '') ;;
    --account) offer=(-W '') ;;
    --context) offer=(-W '') ;;
    --expires) offer=(-W 'never') ;;
    --action) offer=(-W 'register sign-in revoke') ;;
  esac
  mapfile -t COMPREPLY < <(compgen "${offer[@]}" -- "$cur")

  case $typed in
    'token store '* | 'token get '* | 'token refresh '* | 'token delete '* | 'run '* | 'key create '* | 'key public '* | 'key sign '* | 'key delete '* | 'ssh public '* | 'ssh delete '* | 'passkey delete '*)
      [[ ${words[cword]} == -* ]] || _fingerkey_names "$2"
      ;;
  esac
}

complete -F _fingerkey fingerkey
