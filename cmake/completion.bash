# shellcheck shell=bash
# Bash completion for lovasz and lovasz-verify. Commands and options come from --help, so they are never out of date.

_lovasz() {
  local word=$2 previous=$3 choices help=("$1")
  [[ ${1##*/} == lovasz-verify || $COMP_CWORD == 1 ]] || help+=("${COMP_WORDS[1]}")
  local functions='hamming zero-one capped: geometric: weighted: by-size: formula: jaccard iou symmetric-jaccard dice tversky:'
  local links='sign least-abstain most-abstain envelope largest-gap largest-share gap-near: threshold: bep: argmax top:'
  if [[ $word == -* ]]; then
    choices=$("${help[@]}" --help 2>/dev/null | grep -oE -- '(^ +|, *)--?[a-z][a-z-]*' | tr -d ' ,')
  elif [[ $COMP_CWORD == 1 ]]; then
    choices=$("$1" --help | sed -nE 's/^  ([a-z]+) .*/\1/p')
  else
    case $previous in
      --link | link) choices="$links any best" ;;
      --target) choices='abstain binary binary: zero-one reject: top: absolute embedded' ;;
      --surrogate)
        choices='weston-watkins crammer-singer one-vs-all lee-lin-wahba formula:'
        choices+=' margin-rescaling slack-rescaling lovasz-unclipped lovasz-sorted'
        ;;
      --order) choices='binary size-lex' ;;
      --dist) choices=uniform ;;
      --scores-are) choices='logits sigmoids' ;;
      plot) choices='regions link property' ;;
      export) choices='regions reports calibrate losses counterexample' ;;
      sweep) choices='certify classify reports regions calibrate' ;;
      --function | certify | classify | reports | regions | calibrate | solve | score | property | losses) choices=$functions ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
  [[ ${COMPREPLY[0]-} != *: ]] || compopt -o nospace 2>/dev/null
}

complete -o default -F _lovasz lovasz lovasz-verify
