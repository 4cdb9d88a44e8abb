title: "spacy-keygames"
description: >
  Downloads the benchmark corpora, evaluates every method beside the published figures, and
  rebuilds the tables and weights that the package ships.

# Write paths with forward slashes, also on Windows: spaCy cannot put a backslash into a command.
vars:
  # A local folder or a base URL that has the corpus files. Empty: their pinned sources on GitHub.
  mirror: ""
  # The pipelines on which `evaluate` runs the papers' methods: any of md, sm and blank.
  pipelines: "md sm blank"
  # The text for `own-vectors`: a file or a folder.
  texts: "corpus/inspec/train.jsonl"
  lang: "en"
  # For `tagger` and `usage`: WordNet 3.0's folder. Debian's wordnet-base puts it here.
  wordnet: "/usr/share/wordnet"

directories: ["assets", "corpus", "metrics", "parses", "training", "vectors"]

assets:
  - dest: "assets/wiki-news-300d-1M-subword.vec.zip"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-english/wiki-news-300d-1M-subword.vec.zip"
    description: "The fastText vectors of the KeyGames paper. Get them with `spacy project assets --extra`."
    extra: true

workflows:
  all: [corpora, models, evaluate]
  paper: [training-corpora, models, keygames-paper, sgrank-paper, departures, chart]
  train: [training-corpora, check-overlap, train-english, taggers, train-multilingual, train-tagging]
  rebuild: [training-corpora, check-overlap, models, teacher, word-lists, tagger, usage, frequencies, vectors, train-english, taggers, train-multilingual, train-tagging]
  fasttext: [fasttext-vectors]
  floret: [own-vectors]

# Lines run with no shell, and on Windows keep their quotes. So a path is an argument of its own, in
# double quotes, which our commands take off.
commands:
  # The two download steps declare no outputs, so that each run verifies the files again.
  - name: corpora
    help: "Download, verify and convert Inspec, SemEval-2010, DUC-2001 and Krapivin"
    script:
      - 'python -m rebuild.corpora inspec semeval duc krapivin --mirror "${vars.mirror}"'

  - name: training-corpora
    help: "The same for every corpus"
    script:
      - 'python -m rebuild.corpora all --mirror "${vars.mirror}"'

  - name: models
    help: "Install the spaCy pipelines that are missing"
    script:
      - "python scripts/install_models.py en_core_web_md en_core_web_sm"

  # Apart from `models`, since it is large and only `tagger` needs it.
  - name: teacher
    help: "Install the spaCy pipeline from which the tagger learns, if it is missing"
    script:
      - "python scripts/install_models.py en_core_web_lg"

  - name: evaluate
    help: "Print P, R and F1 at 5, 10 and 15 beside the papers' figures"
    script:
      - "python -m benchmarks.accuracy ${vars.pipelines}"

  - name: keygames-paper
    help: "Rebuild Tables 4 to 6 and Figure 2 of KeyGames"
    script:
      - "python -m benchmarks.keygames_paper"

  - name: sgrank-paper
    help: "Rebuild Tables 2, 4, 6, 7 and 8 of SGRank, and its precision-recall curves"
    script:
      - "python -m benchmarks.sgrank_paper"

  - name: chart
    help: "Chart F1 against speed for our methods and the installed peers"
    script:
      - "python -m benchmarks.chart"
      - "python -m benchmarks.held_out"

  - name: departures
    help: "Measure each departure from the two papers, on dev data"
    script:
      - "python -m benchmarks.departures"

  - name: check-overlap
    help: "Fail if train overlaps dev or test, or dev overlaps test, in any two corpora"
    script:
      - "python -m rebuild.check_overlap corpus"

  - name: tagger
    help: "Rebuild the English lexicon, tagger and boundary model"
    script:
      - 'python -m rebuild.tagger "${vars.wordnet}"'
    outputs:
      - "spacy_keygames/data/en/lexicon.bin"
      - "spacy_keygames/data/en/tagger.bin"
      - "spacy_keygames/data/en/boundaries.bin"
    no_skip: true

  - name: frequencies
    help: "Rebuild the document-frequency table"
    script:
      - "python -m rebuild.frequencies"
    outputs: ["spacy_keygames/data/en/frequencies.bin"]
    no_skip: true

  - name: vectors
    help: "Rebuild the floret table"
    script:
      - "python -m rebuild.vectors"
    outputs: ["spacy_keygames/data/en/vectors.bin"]
    no_skip: true

  - name: train-english
    help: "Train and calibrate the English confidence model"
    script:
      - "python -m rebuild.ranker rebuild/recipes/english.toml"
    outputs: ["spacy_keygames/data/en/ranker.bin"]
    no_skip: true

  - name: word-lists
    help: "Rebuild the list of function words, and the word frequencies of English and Thai"
    script:
      - "python -m rebuild.function_words"
      - "python -m rebuild.thai_words"

  - name: usage
    help: "Rebuild the English lists of people, things and set pairs"
    script:
      - 'python -m rebuild.usage "${vars.wordnet}"'

  - name: taggers
    help: "Rebuild the lexicons, taggers and boundary model of the other languages"
    script:
      - "python -m pip install --quiet --requirement rebuild/requirements.txt"
      - 'python -m rebuild.taggers --mirror "${vars.mirror}"'

  - name: train-multilingual
    help: "Train and calibrate the confidence model for other languages"
    script:
      - "python -m rebuild.ranker rebuild/recipes/multilingual.toml"
    outputs: ["spacy_keygames/data/xx/ranker.bin"]
    no_skip: true

  - name: train-tagging
    help: "Train the model that ranks a vocabulary's matches"
    script:
      - "python -m rebuild.tagging rebuild/recipes/tagging.toml"
    outputs: ["spacy_keygames/data/xx/tagging.bin"]
    no_skip: true

  - name: fasttext-vectors
    help: "Assemble KeyGames on the paper's fastText vectors"
    script:
      - "python -m spacy init vectors en assets/wiki-news-300d-1M-subword.vec.zip vectors/fasttext"
      - "python -m spacy assemble configs/keygames_fasttext.cfg training/keygames_fasttext --paths.vectors vectors/fasttext"
    deps: ["assets/wiki-news-300d-1M-subword.vec.zip"]
    outputs: ["training/keygames_fasttext"]

  - name: own-vectors
    help: "Train floret vectors on your own text, as a pipeline in vectors/own"
    script:
      - 'python -m spacy_keygames vectors "${vars.texts}" --lang ${vars.lang} --output vectors/own.floret'
      - "python -m spacy init vectors ${vars.lang} vectors/own.floret vectors/own --mode floret"
    deps: ["${vars.texts}"]
    outputs: ["vectors/own"]
