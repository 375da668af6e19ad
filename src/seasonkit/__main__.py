from seasonkit.cli import main

raise SystemExit(main())
